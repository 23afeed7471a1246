/* eslint-disable @next/next/no-html-link-for-pages -- A full load clears a sent form, and the API docs are no React page. */
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";

interface SiteFrameProps {
  siteName: string;
  hasSession: boolean;
  children: ReactNode;
}

/** The header and footer of every public page. */
export function SiteFrame({ siteName, hasSession, children }: SiteFrameProps) {
  return (
    <>
      <header className="page-width flex h-16 items-center justify-between gap-4">
        <a
          href="/"
          className="flex min-w-0 items-center gap-2 rounded-md text-base font-semibold tracking-tight text-ink"
        >
          <span className="size-7 shrink-0 rounded-[7px] bg-[url(/icon.svg)] dark:ring dark:ring-edge" />
          <span className="truncate">{siteName}</span>
        </a>
        <ButtonLink href="/dashboard" variant="secondary" size="small" className="shrink-0">
          {hasSession ? "Dashboard" : "Sign in"}
        </ButtonLink>
      </header>
      <main className="page-width flex-1 pb-16">{children}</main>
      <footer className="border-t">
        <div className="page-width flex h-14 items-center justify-between gap-4 text-small text-muted">
          <span className="truncate">{siteName} · Release alerts by email</span>
          <a href="/api-docs" className="shrink-0 link hover:text-ink">
            API docs
          </a>
        </div>
      </footer>
    </>
  );
}
