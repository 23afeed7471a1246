import type { ListMark, TagsMark } from "../common/list-window";

export interface Cursor {
  via: "graphql" | "rest";
  fingerprint: string;
  releases: ListMark;
  tags?: TagsMark;
  /** Drafts can be published far down the list without changing its total. */
  hasDrafts?: boolean;
  /** The plainer way that works for this repository, kept until its next thorough check. */
  stayOn?: "rest" | "anonymous";
  url?: string;
  pageSize?: number;
  etags?: { repository?: string; releases?: string; tags?: string };
}

/** The tags' mark from the last check, where it means anything to this one: the two APIs sort differently. */
export function tagsBefore(cursor: Cursor | null, via: Cursor["via"]): TagsMark | undefined {
  if (cursor?.via === via) return cursor.tags;
  return cursor?.tags?.edge === null ? { total: null, window: [], edge: null } : undefined;
}
