import { useEffect, useState } from "react";
import type { FieldError } from "@/lib/errors";
import { afterPause } from "./after-pause";
import { callApi } from "./call-api";

type Outcome<Preview> = { preview?: Preview; problem?: FieldError };

export const inMegabytes = (bytes: number) => `${bytes / 2 ** 20} MB`;

/** What the server makes of a file. While the same one is read with another query, the last outcome stays. */
export function useFilePreview<Preview>(path: string, file: File | undefined, maxBytes: number) {
  const [read, setRead] = useState<Outcome<Preview> & { file: File; path: string }>();
  const fits = !!file && file.size <= maxBytes;

  useEffect(() => {
    if (!fits) return;
    return afterPause(0, async (signal) => {
      const answer = await callApi<Preview>("POST", path, file, signal);
      if (signal.aborted) return;
      if (answer.ok) setRead({ file, path, preview: answer.data });
      else setRead({ file, path, problem: answer.details[0] ?? { field: "file", message: answer.error } });
    });
  }, [path, file, fits]);

  const message = `A file may have at most ${inMegabytes(maxBytes)}. Split it, and import the parts in turn.`;
  const { preview, problem }: Outcome<Preview> =
    file && !fits ? { problem: { field: "file", message } } : (read?.file === file && read) || {};
  return { preview, problem, reading: fits && (read?.file !== file || read.path !== path) };
}
