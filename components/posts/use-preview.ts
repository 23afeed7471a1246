import { useEffect, useState } from "react";
import { callApi } from "@/components/dashboard/call-api";
import type { Preview } from "@/lib/newsletters/posts/preview-post";

const NOTHING: Preview = { mail: null, isSample: false, repeats: null, runs: [], finish: null, problems: [] };

/** The server's rendering of what is typed. While the text has a problem, the last good one stays. */
export function usePreview(postsApi: string, request: object) {
  const [preview, setPreview] = useState(NOTHING);
  const body = JSON.stringify(request);

  useEffect(() => {
    const asking = new AbortController();
    const timer = setTimeout(async () => {
      const answer = await callApi<Preview>("POST", `${postsApi}/preview`, JSON.parse(body), asking.signal);
      if (asking.signal.aborted) return;
      const next = answer.ok ? answer.data : { ...NOTHING, problems: answer.details };
      setPreview((last) => (next.problems.length ? { ...next, mail: next.mail ?? last.mail } : next));
    }, 250);
    return () => {
      clearTimeout(timer);
      asking.abort();
    };
  }, [postsApi, body]);

  return preview;
}
