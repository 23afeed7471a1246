import { useEffect, useState } from "react";
import { callApi } from "@/components/dashboard/call-api";
import { useWorkspace } from "@/components/dashboard/workspace";
import type { InboxRelease } from "@/lib/inbox/view-release";

/** Passing over a release with the keyboard should not spend upstream's quota. */
const LINGER_MS = 300;

type Loaded = Partial<InboxRelease> & { problem?: string };

/** A release's notes: those that came with the page, else the stored ones, else upstream's. */
export function useNotes(releaseId: number, given: Partial<InboxRelease>): Loaded {
  const { api } = useWorkspace();
  const [loaded, setLoaded] = useState<Loaded>({});

  useEffect(() => {
    if (given.notes) return;
    const leaving = new AbortController();
    const ask = (method: "GET" | "POST", path = "") =>
      callApi<InboxRelease>(method, `${api}/inbox/${releaseId}${path}`, undefined, leaving.signal);

    async function load() {
      let answer = await ask("GET");
      if (answer.ok && !answer.data.notes) {
        await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
        answer = await ask("POST", "/notes");
      }
      if (leaving.signal.aborted) return;
      if (!answer.ok) setLoaded({ problem: answer.error });
      else setLoaded(answer.data.notes ? answer.data : { problem: "The notes could not be fetched." });
    }
    void load();
    return () => leaving.abort();
  }, [api, releaseId, given.notes]);

  return given.notes ? given : loaded;
}
