import { Badge } from "@/components/ui/badge";
import type { InboxEntry } from "@/lib/inbox/entry";

const MARKS = ["prerelease", "backport", "rolling"] as const;

export function Badges({ entry }: { entry: InboxEntry }) {
  return (
    <span className="flex shrink-0 gap-1">
      {entry.bump && <Badge tone={entry.bump === "major" ? "strong" : "outline"}>{entry.bump}</Badge>}
      {MARKS.filter((mark) => entry[mark]).map((mark) => (
        <Badge key={mark} tone={mark === "prerelease" ? "accent" : "outline"}>
          {mark}
        </Badge>
      ))}
      {entry.withdrawn && <Badge tone="danger">withdrawn</Badge>}
    </span>
  );
}

/** Many titles only repeat the tag. */
export const wordsOf = ({ title, tag }: InboxEntry) => (title && !tag.includes(title) ? title : null);
