import { useEffect, useState } from "react";
import { afterPause } from "@/components/dashboard/after-pause";
import { callApi } from "@/components/dashboard/call-api";
import type { Preview } from "@/lib/newsletters/posts/preview-post";

const NOTHING: Preview = { mail: null, isSample: false, repeats: null, runs: [], finish: null, problems: [] };

/** The server's rendering of what is typed. While the text has a problem, the last good one stays. */
export function usePreview(postsApi: string, request: object) {
  const [preview, setPreview] = useState(NOTHING);
  const body = JSON.stringify(request);

  useEffect(() => {
    return afterPause(250, async (signal) => {
      const answer = await callApi<Preview>("POST", `${postsApi}/preview`, JSON.parse(body), signal);
      if (signal.aborted) return;
      const next = answer.ok ? answer.data : { ...NOTHING, problems: answer.details };
      setPreview((last) => (next.problems.length ? { ...next, mail: next.mail ?? last.mail } : next));
    });
  }, [postsApi, body]);

  return preview;
}
