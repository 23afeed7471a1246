"use client";

import { MenuIcon, Search } from "lucide-react";
import { usePathname } from "next/navigation";
import { Dialog } from "radix-ui";
import { useEffect, useState, type CSSProperties, type ReactNode } from "react";
import { Toaster } from "sonner";
import { Button } from "@/components/ui/button";
import { Overlay } from "@/components/ui/dialog";
import { TimeZone } from "@/components/ui/relative-time";
import type { Overview } from "@/lib/workspaces/overview";
import { CommandMenu } from "./command-menu";
import { LAST_WORKSPACE } from "./last-workspace";
import { Sidebar } from "./sidebar";
import { useUnread } from "./use-unread";
import { OverviewContext } from "./workspace";

const TOAST_COLOURS = {
  "--normal-bg": "var(--color-surface)",
  "--normal-text": "var(--color-ink)",
  "--normal-border": "var(--color-edge)",
  fontFamily: "inherit",
} as CSSProperties;

export function Shell({ overview, children }: { overview: Overview; children: ReactNode }) {
  const { workspace, user } = overview;
  const path = usePathname();
  const unread = useUnread(workspace.id);
  // What is open belongs to the page on which it was opened, so going elsewhere closes it.
  const [opened, setOpened] = useState<{ what: "drawer" | "commands"; path: string } | null>(null);
  if (opened && opened.path !== path) setOpened(null);
  const close = () => setOpened(null);
  const openCommands = () => setOpened({ what: "commands", path });

  useEffect(() => {
    document.cookie = `${LAST_WORKSPACE}=${workspace.id}; path=/dashboard; max-age=31536000; samesite=lax`;
  }, [workspace.id]);

  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (event.key !== "k" || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      setOpened((before) => (before ? null : { what: "commands", path }));
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [path]);

  return (
    <OverviewContext value={overview}>
      <TimeZone value={user.timeZone}>
        <div data-dashboard className="flex min-h-0 flex-1 basis-0 max-lg:flex-col">
          <a
            href="#content"
            className="fixed top-2 left-2 z-50 rounded-lg bg-ink px-3 py-2 text-surface not-focus:sr-only"
          >
            Skip to the content
          </a>
          <aside aria-label="Sidebar" className="w-60 shrink-0 border-r max-lg:hidden">
            <Sidebar unread={unread} onSearch={openCommands} />
          </aside>
          <header className="flex h-12 shrink-0 items-center gap-2 border-b px-2 lg:hidden">
            <Button
              variant="quiet"
              size="icon"
              aria-label="Menu"
              onClick={() => setOpened({ what: "drawer", path })}
            >
              <MenuIcon />
            </Button>
            <span className="flex-1 truncate font-medium text-ink">{workspace.name}</span>
            <Button variant="quiet" size="icon" aria-label="Search" onClick={openCommands}>
              <Search />
            </Button>
          </header>
          <main id="content" className="relative min-h-0 min-w-0 flex-1 overflow-y-auto">
            {children}
          </main>
        </div>
        {opened?.what === "drawer" && (
          <Overlay place="left" onClose={close}>
            <Dialog.Title className="sr-only">Menu</Dialog.Title>
            <Sidebar unread={unread} onSearch={openCommands} />
          </Overlay>
        )}
        {opened?.what === "commands" && <CommandMenu onClose={close} />}
        <Toaster style={TOAST_COLOURS} />
      </TimeZone>
    </OverviewContext>
  );
}
