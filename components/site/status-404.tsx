"use client";

import { notFound, useServerInsertedHTML } from "next/navigation";
import { useRef, type ReactNode } from "react";

const PLAIN_STYLE = `:root{color-scheme:light dark}
body{max-width:28rem;margin:20vh auto;padding:0 1rem;font:1rem/1.6 system-ui,sans-serif;text-align:center}`;

/**
 * Shows its children with the status 404. On its own, `notFound()` sends an empty document that
 * scripts fill in, so a plain copy goes along for browsers that run none.
 */
export function Status404({ children }: { children: ReactNode }) {
  const inserted = useRef(false);
  useServerInsertedHTML(() => {
    if (inserted.current) return null;
    inserted.current = true;
    return (
      <noscript>
        <style>{PLAIN_STYLE}</style>
        {children}
      </noscript>
    );
  });
  if (typeof window === "undefined") notFound();
  return children;
}
