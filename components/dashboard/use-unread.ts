import { usePathname } from "next/navigation";
import { useEffect, useState } from "react";
import { callApi } from "./call-api";

const RECOUNT = "shipbell:recount";

export const recountUnread = () => dispatchEvent(new Event(RECOUNT));

/** The sidebar's count. The browser asks for it, so that no page waits for it and it stays current between pages. */
export function useUnread(workspaceId: number) {
  const path = usePathname();
  const [unread, setUnread] = useState(0);

  useEffect(() => {
    let latest: AbortController;
    async function recount() {
      latest?.abort();
      latest = new AbortController();
      const url = `/api/v1/workspaces/${workspaceId}/inbox/unread`;
      const answer = await callApi<{ unread: number }>("GET", url, undefined, latest.signal);
      if (answer.ok) setUnread(answer.data.unread);
    }
    const leaving = new AbortController();
    for (const event of [RECOUNT, "focus"]) addEventListener(event, recount, { signal: leaving.signal });
    void recount();
    return () => [leaving, latest].forEach((each) => each.abort());
  }, [workspaceId, path]);

  return unread;
}
