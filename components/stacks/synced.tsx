import { RelativeTime } from "@/components/ui/relative-time";
import type { ListedStack } from "@/lib/stacks/views/list-stacks";

/** When and how a stack was last synced. */
export function Synced({ stack }: { stack: ListedStack }) {
  const { syncedAt, syncedBy, repository } = stack;
  if (!syncedAt) return "Not synced yet";
  const ways = { upload: "uploaded files", key: "CI", repository: repository ?? "a repository" };
  return (
    <>
      Synced <RelativeTime time={syncedAt} /> from {ways[syncedBy!]}
    </>
  );
}
