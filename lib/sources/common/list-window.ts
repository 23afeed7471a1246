// What is remembered of a repository's lists between checks: enough to see whether a window explains
// everything that happened since, or more pages must be read.
import { hash } from "node:crypto";

export const WINDOW = 10;
export const PAGE = 100;
/** GitHub's REST API refuses to page releases further. */
export const MAX_DEPTH = 1000;

export interface ListMark {
  /** Upstream's count, where it gives one. */
  total: number | null;
  window: string[];
}

export interface TagsMark extends ListMark {
  /** The last tags of the deepest read, or null once the whole list has been read. */
  edge: string[] | null;
}

export interface Names {
  names: string[];
  total: number | null;
  complete: boolean;
}

export const fingerprintOf = (value: unknown) => hash("sha1", JSON.stringify(value), "base64");

// No tag holds a space, so a draft never passes for the release that it becomes.
export const listName = (tag: string, draft: boolean) => (draft ? `draft ${tag}` : tag);
export const isDraftName = (name: string) => name.startsWith("draft ");

export const markOf = ({ names, total }: Names): ListMark => ({ total, window: names.slice(0, WINDOW) });

const lastShared = (names: string[], others: string[]) =>
  names.findLastIndex((name) => others.includes(name));

const missingAboveLastShared = (names: string[], others: string[]) =>
  names.slice(0, lastShared(names, others) + 1).filter((name) => !others.includes(name));

export const removedSince = (before: ListMark | undefined, list: Names) =>
  missingAboveLastShared(before?.window ?? [], list.names);

/** Whether what was read reaches the last window and explains the change in the total. */
export function addsUp(before: ListMark | undefined, list: Names) {
  if (!before || list.complete) return true;
  if (lastShared(list.names, before.window) < 0) return false;
  if (list.total === null || before.total === null) {
    // One familiar name proves little: a rolling release is made again at the top.
    return before.window.filter((name) => list.names.includes(name)).length * 2 > before.window.length;
  }
  const added = missingAboveLastShared(list.names, before.window).length;
  return list.total === before.total + added - removedSince(before, list).length;
}

/** Tags have no dates, so only those in the part of the list that was read before can be told to be new. */
export function surveyTags(before: TagsMark | undefined, list: Names) {
  const { names } = list;
  const reachedEdge = lastShared(names, before?.edge ?? []);
  const wentDeepest = !before || names.length >= (reachedEdge >= 0 ? PAGE : MAX_DEPTH);
  // An empty list may be a mirror that is being pushed again.
  const readAll = list.complete && (!before || names.length > 0);
  const edge = readAll || before?.edge === null ? null : wentDeepest ? names.slice(-WINDOW) : before.edge;
  return {
    visited: visitedCount(before, list, reachedEdge),
    mark: { ...markOf(list), edge } satisfies TagsMark,
  };
}

function visitedCount(before: TagsMark | undefined, list: Names, reachedEdge: number) {
  if (!before) return 0;
  // An edge that is not in sight lies further down, unless it was deleted.
  const edgeMayBeDeleted = list.complete || (list.total ?? 0) < (before.total ?? 0);
  if (before.edge === null || (reachedEdge < 0 && !edgeMayBeDeleted)) return list.names.length;
  return Math.max(reachedEdge, lastShared(list.names, before.window)) + 1;
}
