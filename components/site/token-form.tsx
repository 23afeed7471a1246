"use client";

import { useEffect, useRef, type ReactNode } from "react";

interface TokenFormProps {
  /** The page's own path. */
  action: string;
  intent: string;
  submitsItself?: boolean;
  children: ReactNode;
}

/** Mail scanners open links, so the pages that mails link to act only when this form is posted. */
export function TokenForm({ action, intent, submitsItself, children }: TokenFormProps) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (submitsItself) form.current?.submit();
  }, [submitsItself]);
  return (
    <form ref={form} method="post" action={action} className="grid">
      <input type="hidden" name="intent" value={intent} />
      {children}
    </form>
  );
}
