import { useRef, useState } from "react";
import { useCall } from "@/components/dashboard/use-call";
import { recountUnread } from "@/components/dashboard/use-unread";
import { useWorkspace } from "@/components/dashboard/workspace";
import type { InboxEntry } from "@/lib/inbox/entry";

/** Marks show at once, and the list stays as it is, so that what was just read does not vanish from "Unread". */
export function useMarks() {
  const { api } = useWorkspace();
  const { call } = useCall();
  const [marks, setMarks] = useState<Record<number, boolean>>({});
  // One at a time, or "read" on opening could overtake the "unread" that followed it.
  const last = useRef<Promise<unknown>>(Promise.resolve());
  const inTurn = (change: () => Promise<void>) =>
    void (last.current = last.current.then(change).then(recountUnread));

  function mark(id: number, unread: boolean) {
    const show = (value: boolean) => setMarks((before) => ({ ...before, [id]: value }));
    show(unread);
    inTurn(async () => {
      if (!(await call("PATCH", `${api}/inbox/${id}`, { unread }, { refresh: false }))) show(!unread);
    });
  }

  const markAll = () =>
    inTurn(async () => {
      if (!(await call("POST", `${api}/inbox/read`, undefined, { success: "Marked everything as read" })))
        return;
      setMarks((before) => Object.fromEntries(Object.keys(before).map((id) => [id, false])));
    });

  const marked = <Entry extends InboxEntry>(entry: Entry) => ({
    ...entry,
    unread: marks[entry.id] ?? entry.unread,
  });
  return { marked, mark, markAll };
}
