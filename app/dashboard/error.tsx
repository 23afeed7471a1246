"use client";

import SiteError from "../(site)/error";

export default function ErrorPage({ retry }: { retry: () => void }) {
  return (
    <main className="page-width">
      <SiteError retry={retry} />
    </main>
  );
}
