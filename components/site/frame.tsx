/* eslint-disable @next/next/no-html-link-for-pages -- A full load clears a sent form, and the API docs are no React page. */
import type { ReactNode } from "react";

/** The header and footer of every public page. */
export function SiteFrame({ children }: { children: ReactNode }) {
  return (
    <>
      <header className="page-width flex h-16 items-center">
        <a
          href="/"
          className="flex items-center gap-2 rounded-md text-base font-semibold tracking-tight text-ink"
        >
          <span className="size-7 rounded-[7px] bg-[url(/icon.svg)] dark:ring dark:ring-edge" />
          Shipbell
        </a>
      </header>
      <main className="page-width flex-1 pb-16">{children}</main>
      <footer className="border-t">
        <div className="page-width flex h-14 items-center justify-between text-small text-muted">
          <span>Shipbell · Release alerts by email</span>
          <a href="/api-docs" className="link hover:text-ink">
            API docs
          </a>
        </div>
      </footer>
    </>
  );
}
