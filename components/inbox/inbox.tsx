"use client";

import { BookOpen, CheckCheck, Keyboard, SearchX } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import { Pager, useFilters } from "@/components/dashboard/filters";
import { PageLink } from "@/components/dashboard/page-link";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Kbd } from "@/components/ui/kbd";
import type { InboxPage } from "@/lib/inbox/list-inbox";
import type { InboxRelease } from "@/lib/inbox/view-release";
import { ReadingPane } from "./reading-pane";
import { Row } from "./row";
import { ShortcutsDialog, useKeys } from "./shortcuts";
import { Toolbar } from "./toolbar";
import { useMarks } from "./use-marks";

function NothingFound({ caughtUp }: { caughtUp: boolean }) {
  const { base } = useWorkspace();
  const words = caughtUp
    ? {
        icon: CheckCheck,
        title: "You are all caught up",
        text: "New releases of what you follow show up here.",
      }
    : { icon: SearchX, title: "No release matches", text: "Try fewer words or fewer filters." };
  return (
    <EmptyState {...words}>
      <PageLink href={`${base}/inbox`}>Show all releases</PageLink>
    </EmptyState>
  );
}

/** `linked` is the release that the address named when the page was rendered. It need not be in the list. */
export function Inbox({ page, linked }: { page: InboxPage; linked: InboxRelease | null }) {
  const router = useRouter();
  const { params, hrefWith } = useFilters();
  const { marked, mark, markAll } = useMarks();
  const [showsHelp, setShowsHelp] = useState(false);

  const entries = page.items.map(marked);
  const openId = Number(params.get("releaseId"));
  const position = entries.findIndex(({ id }) => id === openId);
  const opened = linked?.id === openId ? marked(linked) : entries[position];
  const hrefOf = (releaseId: number | null) => hrefWith({ releaseId, after: params.get("after") });
  const rowOf = (id: number) => document.getElementById(`release-${id}`);

  // Only the address changes, so the server renders nothing. "Back" then leads from any release to the list.
  const open = (id: number | null) => history[opened ? "replaceState" : "pushState"](null, "", hrefOf(id));
  const toggle = () => opened && mark(opened.id, !opened.unread);

  function step(by: 1 | -1) {
    const next = entries[position + by];
    if (next) {
      open(next.id);
      rowOf(next.id)?.focus();
    } else if (by === 1 && page.next) router.push(hrefWith({ releaseId: null, after: page.next }));
  }

  const onOpened = useEffectEvent(() => opened?.unread && mark(opened.id, false));
  useEffect(() => void onOpened(), [openId]);

  useKeys({
    j: () => step(1),
    k: () => step(-1),
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    o: () => opened && window.open(opened.url, "_blank", "noreferrer"),
    u: toggle,
    Escape: () => opened && open(null),
    "/": () => document.querySelector<HTMLElement>("[role=search] input")?.focus(),
    "?": () => setShowsHelp(true),
  });

  const filters = [...params.keys()].filter((name) => name !== "releaseId");
  return (
    <div className="flex h-full">
      <div
        className={`flex w-full shrink-0 flex-col md:w-88 md:border-r xl:w-104 ${opened ? "max-md:hidden" : ""}`}
      >
        <div className="flex h-12 shrink-0 items-center gap-1 border-b pr-2 pl-4">
          <h1 className="flex-1 text-base font-semibold text-ink">Inbox</h1>
          <Button variant="quiet" size="small" onClick={markAll}>
            <CheckCheck /> Mark all read
          </Button>
          <Button
            variant="quiet"
            size="icon"
            aria-label="Keyboard shortcuts"
            className="max-md:hidden"
            onClick={() => setShowsHelp(true)}
          >
            <Keyboard />
          </Button>
        </div>
        <Toolbar project={page.project} />
        {/* Another page or filter starts at the top. */}
        <div key={hrefOf(null)} className="min-h-0 flex-1 overflow-y-auto">
          {entries.length === 0 && <NothingFound caughtUp={filters.join() === "unread"} />}
          <ol aria-label="Releases">
            {entries.map((entry) => (
              <Row
                key={entry.id}
                entry={entry}
                href={hrefOf(entry.id)}
                isOpen={entry.id === openId}
                onOpen={() => open(entry.id)}
              />
            ))}
          </ol>
          <div className="p-3 empty:hidden">
            <Pager next={page.next} />
          </div>
        </div>
      </div>
      {opened ? (
        <ReadingPane key={opened.id} release={opened} onToggle={toggle} onClose={() => open(null)} />
      ) : (
        <div className="grid flex-1 place-items-center bg-surface max-md:hidden">
          {entries.length > 0 && (
            <EmptyState
              icon={BookOpen}
              title="Choose a release to read its notes"
              text={
                <>
                  <Kbd>j</Kbd> and <Kbd>k</Kbd> move through the list. <Kbd>?</Kbd> shows every key.
                </>
              }
            />
          )}
        </div>
      )}
      {showsHelp && <ShortcutsDialog onClose={() => setShowsHelp(false)} />}
    </div>
  );
}
