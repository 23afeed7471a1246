/* eslint-disable @next/next/no-html-link-for-pages -- A full load clears a sent form, and the API docs are no React page. */
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { sessionCookieName } from "@/lib/accounts/authenticate";

/** The header and footer of every public page. */
export async function SiteFrame({ siteName, children }: { siteName: string; children: ReactNode }) {
  const hasSession = (await cookies()).has(sessionCookieName());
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
