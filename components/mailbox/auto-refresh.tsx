"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

const EVERY = 2000;

/** Renders the page again every moment, while it is in view. */
export function AutoRefresh() {
  const router = useRouter();
  useEffect(() => {
    async function refresh() {
      // A refresh that finds the server stopped would leave for the browser's error page.
      const health = document.hidden ? null : await fetch("/health").catch(() => null);
      if (health?.ok) router.refresh();
    }
    const timer = setInterval(() => void refresh(), EVERY);
    return () => clearInterval(timer);
  }, [router]);
  return null;
}
