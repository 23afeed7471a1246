import type { Metadata } from "next";

// Under the header's `no-referrer` a form posts with `Origin: null`, which over plain HTTP looks like another
// site. This policy names the origin, and still keeps the token back.
export const linkMetadata = (title: string): Metadata => ({
  title,
  robots: { index: false },
  referrer: "strict-origin",
});
