import { ChevronRight } from "lucide-react";
import { Pager } from "@/components/dashboard/filters";
import { NotesHtml } from "@/components/project/notes-html";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { WayView } from "@/lib/stacks/brief/schema";
import { figure } from "@/lib/utils/figures";
import { anchorOf } from "./links";

type Item = WayView["notes"]["items"][number];

function Heading({ item, lacks }: { item: Item; lacks: string | null }) {
  return (
    <>
      <h3 className="text-lg font-semibold text-ink">{item.version}</h3>
      {item.prerelease && <Badge tone="accent">prerelease</Badge>}
      {item.backport && <Badge tone="outline">backport</Badge>}
      {item.withdrawn && <Badge tone="danger">withdrawn</Badge>}
      {item.deprecated && <Badge tone="danger">deprecated</Badge>}
      <span className="ml-auto flex gap-3 text-small text-muted">
        {lacks && <span>{lacks}</span>}
        {item.publishedAt && <RelativeTime time={item.publishedAt} />}
      </span>
    </>
  );
}

const ROW = "flex flex-wrap items-center gap-2 px-4 py-3 sm:px-5";

function VersionNotes({ item, lacks }: { item: Item; lacks: string | null }) {
  const { version, html, truncated, deprecated, url } = item;
  if (!html && !truncated && !deprecated)
    return (
      <div id={anchorOf(version)} className={`${ROW} pl-10 sm:pl-11`}>
        <Heading item={item} lacks={lacks} />
      </div>
    );
  return (
    // These two mostly repeat a stable version of the main line. A link to what is inside unfolds them.
    <details open={!item.prerelease && !item.backport} className="group/version" suppressHydrationWarning>
      <summary className={`${ROW} cursor-pointer list-none -outline-offset-2`}>
        <ChevronRight className="text-muted group-open/version:rotate-90" />
        <Heading item={item} lacks={lacks} />
      </summary>
      <div id={anchorOf(version)} className="grid scroll-mt-20 grid-cols-1 gap-3 px-4 pb-4 sm:px-11">
        {deprecated && <Notice tone="warning">{deprecated}</Notice>}
        <NotesHtml html={html} />
        <p className="text-small text-muted">
          {truncated && "The notes are too long to show whole. "}
          <a href={url} target="_blank" rel="noreferrer" className="link">
            Read on {new URL(url).host}
          </a>
        </p>
      </div>
    </details>
  );
}

export function Notes({ way: { notes, versions, withoutNotes, search } }: { way: WayView }) {
  const lacking = new Set(withoutNotes);
  const lackOf = ({ version, html }: Item) =>
    !lacking.has(version)
      ? null
      : search.state !== "done"
        ? "Not read yet"
        : html
          ? "Lists no change"
          : "No notes";
  const start = versions.indexOf(notes.items[0]?.version ?? "");
  return (
    <section id="notes" className="mt-3 grid scroll-mt-6 grid-cols-1 gap-3">
      <div className="flex items-baseline justify-between gap-3">
        <h2 className="text-base font-semibold text-ink">All notes</h2>
        {notes.items.length < versions.length && start >= 0 && (
          <p className="text-small text-muted tabular-nums">
            Versions {figure(start + 1)} to {figure(start + notes.items.length)} of {figure(versions.length)}
          </p>
        )}
      </div>
      <Card className="divide-y empty:hidden">
        {notes.items.map((item) => (
          <VersionNotes key={item.version} item={item} lacks={lackOf(item)} />
        ))}
      </Card>
      <Pager next={notes.next} fragment="#notes" />
    </section>
  );
}
