import { useEffect, useEffectEvent } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";

const SHORTCUTS = {
  "Next release": ["j", "↓"],
  "Previous release": ["k", "↑"],
  "Open the release's own page": ["o"],
  "Mark as read or unread": ["u"],
  "Close the release": ["Esc"],
  Search: ["/"],
  "Command menu": ["Ctrl K", "⌘ K"],
  "Show this list": ["?"],
};

/** Acts on single keys, except where they mean something else: in a field, a menu or a dialog. */
export function useKeys(actions: Record<string, () => unknown>) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const [action, target] = [actions[event.key], event.target as Element];
    if (!action || event.defaultPrevented || event.metaKey || event.ctrlKey || event.altKey) return;
    if (target.closest("input, select, textarea, [role=dialog], [role=menu]")) return;
    // In the notes, the arrows scroll.
    if (event.key.startsWith("Arrow") && target.closest("article")) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

export function ShortcutsDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="grid gap-3">
        {Object.entries(SHORTCUTS).map(([what, keys]) => (
          <div key={what} className="flex justify-between gap-4">
            <dt>{what}</dt>
            <dd className="flex items-start gap-1">
              {keys.map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
