import { useRef, useState } from "react";
import { callApi } from "@/components/dashboard/call-api";
import type { Changes, Preview } from "@/lib/stacks/sync/replies";

type DraftPreview = Preview & { repository?: string; changes?: Changes; pathsBefore?: string[] };

export function formOf(files: File[]) {
  const form = new FormData();
  for (const file of files) form.append("file", file);
  return form;
}

/** The files or the repository that a stack is about to be given, with what they say. The paths are of the previews. */
export function useDraft(paths: { files: string; repository: string }) {
  const [files, setFiles] = useState<File[]>([]);
  const [state, setState] = useState<{ preview?: DraftPreview; error?: string; reading?: boolean }>({});
  const request = useRef<AbortController>(null);

  function forget() {
    request.current?.abort();
    setState({});
  }

  async function read(path: string, body: object) {
    forget();
    const { signal } = (request.current = new AbortController());
    setState({ reading: true });
    const answer = await callApi<DraftPreview>("POST", path, body, signal);
    if (signal.aborted) return;
    setState(answer.ok ? { preview: answer.data } : { error: answer.details[0]?.message ?? answer.error });
  }

  function chooseFiles(chosen: File[]) {
    setFiles(chosen);
    if (chosen.length) void read(paths.files, formOf(chosen));
    else forget();
  }

  const chooseRepository = (repository: string) => read(paths.repository, { repository });
  return { ...state, files, chooseFiles, chooseRepository, forget };
}

export type Draft = ReturnType<typeof useDraft>;
