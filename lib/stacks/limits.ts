import { HOUR } from "@/lib/platform/clock";

export const MOST_STACKS = 100;
/** In all the stacks of the workspaces that one user owns. */
export const MOST_DEPENDENCIES = 250_000;
/** Of those, the actions and images, whose hosts give the whole installation one small quota. */
export const MOST_RATIONED = 10_000;
export const MOST_DESTINATIONS = 20;
export const MOST_PRIVATE_SCOPES = 100;

/** Previews and syncs together, since reading the files is the cost of both. */
export const READS = { count: 240, per: HOUR };
/** Those of a repository also spend GitHub's quota. */
export const REPOSITORY_READS = { count: 30, per: HOUR };
