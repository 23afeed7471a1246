import { HOUR } from "@/lib/platform/clock";

/** In one brief. Prereleases are the first to be left out, and then the oldest. */
export const MOST_VERSIONS = 2000;
/** Breaking changes and security fixes together. */
export const MOST_LINES = 3000;

/** One page of notes ends at whichever comes first. */
export const PAGE = { versions: 100, bytes: 200_000 };
/** Of one version's notes, as HTML. */
export const MAX_NOTES_BYTES = 60_000;

/** GitHub lists no more than 1,000 releases. */
export const MOST_RELEASE_PAGES = 10;
/** For one user. Each costs at most 15 requests. */
export const SEARCHES = { count: 60, per: HOUR };
