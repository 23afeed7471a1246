"use client";

import { useEffect } from "react";

/** Reports that the post was seen, and when the reader first turns away, for how long. */
export function ReadingCounter({ ticket }: { ticket: string }) {
  useEffect(() => {
    const report = (seconds?: number) =>
      navigator.sendBeacon("/api/archive/readings", JSON.stringify({ ticket, seconds }));
    const listening = new AbortController();
    let shownAt: number | undefined;

    function note() {
      if (!document.hidden) {
        shownAt = performance.now();
        report();
      } else if (shownAt !== undefined) {
        report((performance.now() - shownAt) / 1000);
        listening.abort();
      }
    }
    note();
    document.addEventListener("visibilitychange", note, { signal: listening.signal });
    return () => listening.abort();
  }, [ticket]);
  return null;
}
