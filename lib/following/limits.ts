import { HOUR } from "@/lib/platform/clock";

export const MOST_SUBSCRIPTIONS = 20_000;
/** In all the workspaces that one user owns. */
export const MOST_PER_OWNER = 40_000;
export const MOST_PASTED = 1000;
/** Of someone's stars or repositories, in one import. */
export const MOST_LISTED = 5000;
export const MOST_IMPORTS_UNDER_WAY = 3;

export const IMPORTS = { count: 20, per: HOUR };
/** Resuming, or asking for tags, has each project read in full. */
export const BULK_EDITS = { count: 60, per: HOUR };

export const FULL = `A workspace holds at most ${MOST_SUBSCRIPTIONS.toLocaleString("en")} subscriptions, and all those of one owner ${MOST_PER_OWNER.toLocaleString("en")}.`;
