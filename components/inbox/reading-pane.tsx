import { ArrowLeft, ArrowUpRight, Mail, MailOpen } from "lucide-react";
import Link from "next/link";
import { PageLink } from "@/components/dashboard/page-link";
import { useWorkspace } from "@/components/dashboard/workspace";
import { NotesHtml } from "@/components/project/notes-html";
import { SourceMark } from "@/components/project/source-mark";
import { Summary } from "@/components/project/summary";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { Skeleton } from "@/components/ui/skeleton";
import type { InboxEntry } from "@/lib/inbox/entry";
import type { InboxRelease } from "@/lib/inbox/view-release";
import { Badges, wordsOf } from "./badges";
import { useNotes } from "./use-notes";

type Opened = InboxEntry & Partial<InboxRelease>;

function Notes({ release, problem }: { release: Opened; problem?: string }) {
  const { notes } = release;
  const url = release.notesUrl ?? release.url;
  const upstream = (
    <a href={url} target="_blank" rel="noreferrer" className="link">
      Read them on {new URL(url).host}
    </a>
  );
  if (problem)
    return (
      <Notice>
        {problem} {upstream}.
      </Notice>
    );
  if (!notes) return <Skeleton lines={5} />;
  if (!notes.html && release.awaitsNotes)
    return <p className="text-muted">Its repository has no notes yet. We keep looking for two days.</p>;
  if (!notes.html && !notes.truncated) {
    return (
      <p className="text-muted">
        {release.bare ? "This is a tag without a release, so it has no notes." : "This release has no notes."}
      </p>
    );
  }
  return (
    <>
      <NotesHtml html={notes.html} />
      {notes.truncated && <Notice>The notes are too long to show whole. {upstream}.</Notice>}
    </>
  );
}

function Body({ release }: { release: Opened }) {
  const { problem, ...loaded } = useNotes(release.id, release);
  const links = Object.entries({ "Release notes": loaded.notesUrl, "Compare the code": loaded.compareUrl });
  return (
    <>
      {loaded.summary && <Summary summary={loaded.summary} />}
      <Notes release={{ ...release, ...loaded }} problem={problem} />
      <p className="flex flex-wrap gap-2 empty:hidden">
        {links.map(
          ([label, url]) =>
            url && (
              <ButtonLink
                key={label}
                href={url}
                target="_blank"
                rel="noreferrer"
                variant="secondary"
                size="small"
              >
                {label} <ArrowUpRight />
              </ButtonLink>
            ),
        )}
      </p>
    </>
  );
}

interface PaneProps {
  release: Opened;
  onToggle(): void;
  onClose(): void;
}

export function ReadingPane({ release, onToggle, onClose }: PaneProps) {
  const { base } = useWorkspace();
  const toggle = release.unread ? "Mark as read" : "Mark as unread";
  return (
    <article aria-label="Release" className="flex min-w-0 flex-1 flex-col bg-surface">
      <div className="flex h-12 shrink-0 items-center gap-1 border-b px-2 whitespace-nowrap">
        <Button
          variant="quiet"
          size="icon"
          aria-label="Back to the list"
          onClick={onClose}
          className="md:hidden"
        >
          <ArrowLeft />
        </Button>
        <PageLink
          href={`${base}/deliveries?releaseId=${release.id}`}
          variant="quiet"
          size="small"
          className="mr-auto"
        >
          Why was I not told?
        </PageLink>
        <Button variant="quiet" size="icon" aria-label={toggle} title={`${toggle} (u)`} onClick={onToggle}>
          {release.unread ? <MailOpen /> : <Mail />}
        </Button>
        <ButtonLink href={release.url} target="_blank" rel="noreferrer" variant="secondary" size="small">
          Open <ArrowUpRight />
        </ButtonLink>
      </div>
      <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto -outline-offset-2">
        <div className="mx-auto grid max-w-3xl grid-cols-1 gap-5 px-4 py-6 sm:px-8">
          <header className="border-b pb-5">
            <Link
              prefetch={false}
              href={`${base}/inbox?projectId=${release.projectId}`}
              title="Show only this project"
              className="font-medium text-muted hover:text-ink hover:underline"
            >
              {release.project}
            </Link>{" "}
            <SourceMark source={release.source} />
            <h2 className="mt-1 text-2xl font-semibold tracking-tight text-ink">{release.tag}</h2>
            <p className="mt-1 text-base empty:hidden">{wordsOf(release)}</p>
            <p className="mt-3 flex flex-wrap items-center gap-2 text-small text-muted">
              {release.publishedAt ? <RelativeTime time={release.publishedAt} /> : "Undated"}
              <Badges entry={release} />
            </p>
          </header>
          <Body release={release} />
        </div>
      </div>
    </article>
  );
}
