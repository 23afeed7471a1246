import type { MouseEvent } from "react";
import { SourceMark } from "@/components/project/source-mark";
import { RelativeTime } from "@/components/ui/relative-time";
import type { InboxEntry } from "@/lib/inbox/entry";
import { Badges, wordsOf } from "./badges";

interface RowProps {
  entry: InboxEntry;
  href: string;
  isOpen: boolean;
  onOpen(): void;
}

export function Row({ entry, href, isOpen, onOpen }: RowProps) {
  function onClick(event: MouseEvent) {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    onOpen();
  }
  return (
    <li>
      <a
        id={`release-${entry.id}`}
        href={href}
        onClick={onClick}
        aria-current={isOpen || undefined}
        className="relative grid grid-cols-1 gap-0.5 border-b py-2.5 pr-4 pl-7 -outline-offset-2 hover:bg-wash/60 aria-[current]:bg-wash"
      >
        {entry.unread && (
          <span
            role="img"
            aria-label="Unread"
            className="absolute top-4 left-3 size-2 rounded-full bg-accent"
          />
        )}
        <span className="flex justify-between gap-3">
          <span className={`truncate ${entry.unread ? "font-semibold text-ink" : "font-medium"}`}>
            {entry.project} <SourceMark source={entry.source} />
          </span>
          <span className="text-xs/5 text-muted">
            {entry.publishedAt && <RelativeTime time={entry.publishedAt} />}
          </span>
        </span>
        <span className="flex justify-between gap-2 text-small/5 text-muted">
          <span className="truncate">
            <span className="mr-1 text-body">{entry.tag}</span> {wordsOf(entry)}
          </span>
          <Badges entry={entry} />
        </span>
      </a>
    </li>
  );
}
