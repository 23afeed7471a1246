import type { Release } from "@/lib/platform/db";
import { hasReleases } from "@/lib/rules/held-by";
import type { Versioning } from "@/lib/versions";

/** A row of the seen set. Notes are large, so they are here only when they are to be written. */
export type Seen = Omit<Release, "id" | "projectId" | "seenAt" | "notes" | "highlights" | "notesSoughtAt"> & {
  notes?: string;
};

const entryOf = ({ tag, flagged, publishedAt, withdrawn, deprecated }: Seen) => ({
  tag,
  flagged,
  at: publishedAt,
  // Neither is offered as the latest.
  withdrawn: withdrawn || !!deprecated,
});

/** Labels every row in place, and sums the history up. */
export function labelAll(versioning: Versioning, history: Seen[]) {
  // Releases are measured against releases alone: people who follow those never heard of the bare tags between.
  const byTags = versioning.label(history.map(entryOf));
  const releases = history.filter((row) => !row.bare);
  const byReleases = releases.length === history.length ? byTags : versioning.label(releases.map(entryOf));
  for (const row of history) Object.assign(row, (row.bare ? byTags : byReleases).labels.get(row.tag));

  const released = hasReleases(history);
  const latestTag = released ? byReleases.latest : byTags.latest;
  const top = history.find((row) => row.tag === byTags.latest);
  const latest = history.find((row) => row.tag === latestTag);
  const isAhead =
    released &&
    top?.bare &&
    (!latest || (latest.stream === top.stream && versioning.compare(top.tag, latest.tag) > 0));
  const lastTime = history.reduce((last, row) => Math.max(last, row.publishedAt?.getTime() ?? 0), 0);
  return {
    hasReleases: released,
    latestTag,
    tagAhead: isAhead ? top.tag : null,
    lastReleaseAt: lastTime ? new Date(lastTime) : null,
  };
}
