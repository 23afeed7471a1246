import { isDeepStrictEqual } from "node:util";
import { DAY, HOUR, msSince } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import type { EventKind, Project } from "@/lib/platform/db";
import { sourceOf } from "@/lib/sources";
import type { Listed, Listing, Snapshot } from "@/lib/sources/source";
import { UNLABELLED, type Versioning } from "@/lib/versions";
import { labelAll, type Seen } from "./history";

/** A release that upstream stops listing is withdrawn only after this long. */
export const WITHDRAWN_AFTER = HOUR;

export interface NewEvent {
  kind: EventKind;
  subject: string;
  episode?: string;
  at: Date;
  release?: Seen;
  /** The version is not new, but this has moved to it. Only those who asked for it hear. */
  distTag?: string;
}

type Following = Pick<Project, "source" | "name" | "followedSince" | "baselined"> & {
  watchedTags?: string[];
};

/** Only then does "not seen before" mean "appeared since the last check". */
const isWatched = ({ followedSince, baselined }: Following) => followedSince !== null && baselined;

const isOnRecord = ({ publishedAt }: Seen) =>
  !!publishedAt && msSince(publishedAt) < config().RETENTION_DAYS * DAY;

/** The seen set with a snapshot worked in, and what may be news. Labelling, the costly part, is still to do. */
export function merge(project: Following, seen: Seen[], snapshot: Snapshot, checkedAt: Date) {
  const after = new Map(seen.map((row) => [row.tag, { ...row }]));
  const events: NewEvent[] = [];
  const { followedSince } = project;
  const watching = isWatched(project);

  function add(entry: Listed, bare: boolean) {
    const publishedAt = entry.publishedAt ?? (watching && !entry.unvisited ? checkedAt : null);
    // Spreading both is many times slower, which a long history would feel.
    const release: Seen = Object.assign(fieldsOf(entry), UNLABELLED, {
      bare,
      publishedAt,
      notes: entry.notes,
    });
    after.set(entry.tag, release);
    tell(release);
  }

  function tell(release: Seen) {
    const { tag, bare, withdrawn, publishedAt } = release;
    if (withdrawn || !publishedAt || !followedSince || publishedAt < followedSince) return;
    events.push({ kind: bare ? "tagged" : "released", subject: tag, at: publishedAt, release });
  }

  function refresh(release: Seen, entry: Listed) {
    const promoted = release.flagged && !entry.flagged;
    const isWanted = release.rolling || project.watchedTags?.includes(entry.tag);
    const rebuilt = isWanted && release.revision && entry.revision && release.revision !== entry.revision;
    // It may have been withdrawn from the first, and never told. If it was told, its event is still on record.
    const mayBeUntold = release.withdrawn && !release.missingSince && isOnRecord(release);
    Object.assign(release, fieldsOf(entry, release), { revision: entry.revision ?? release.revision });
    if (mayBeUntold) tell(release);
    if (!watching || !(promoted || rebuilt)) return;
    release.notes = entry.notes;
    const change = rebuilt
      ? { kind: "rebuilt" as const, episode: entry.revision }
      : { kind: "promoted" as const };
    events.push({ ...change, subject: entry.tag, at: checkedAt, release });
  }

  for (const [listing, bare] of [
    [snapshot.releases, false],
    [snapshot.tags, true],
  ] as const) {
    if (!listing) continue;
    for (const entry of withOwnTags(listing.entries, seen)) {
      const known = after.get(entry.tag);
      if (!known || (known.bare && !bare)) add(entry, bare);
      else if (known.bare === bare) refresh(known, entry);
    }
    markMissing(
      [...after.values()].filter((row) => row.bare === bare),
      listing,
      checkedAt,
    );
  }
  return { history: [...after.values()], events };
}

/** What a snapshot changes in a project's seen set, and which of that is news. It touches nothing. */
export function compare(project: Following, seen: Seen[], snapshot: Snapshot, checkedAt: Date) {
  const before = new Map(seen.map((row) => [row.tag, row]));
  const { history, events } = merge(project, seen, snapshot, checkedAt);
  for (const row of history) {
    if (row.missingSince && msSince(row.missingSince) >= WITHDRAWN_AFTER) row.withdrawn = true;
  }
  const versioning = sourceOf(project).versioning(snapshot.facts?.name ?? project.name);
  const summary = labelAll(versioning, history);
  if (isWatched(project)) events.push(...distTagMoves(versioning, before, history, checkedAt));
  const changed = history.filter((row) => !isDeepStrictEqual(row, before.get(row.tag)));
  return {
    summary,
    changed,
    // Losing upstream's flag promotes nothing while the tag itself still says "rc".
    events: events.filter(({ kind, release }) => kind !== "promoted" || !release?.prerelease),
    withdrawn: changed.filter((row) => row.withdrawn && !before.get(row.tag)?.withdrawn),
    returned: changed.filter((row) => !row.withdrawn && before.get(row.tag)?.withdrawn),
    missing: history.filter((row) => row.missingSince && !row.withdrawn),
  };
}

export type Changes = ReturnType<typeof compare>;

const fieldsOf = (entry: Listed, known?: Seen) => ({
  tag: entry.tag,
  entryId: entry.entryId ?? null,
  url: entry.url,
  title: entry.title ?? null,
  flagged: entry.flagged ?? false,
  revision: entry.revision ?? null,
  missingSince: null,
  withdrawn: entry.withdrawn ?? false,
  deprecated: entry.deprecated ?? null,
  distTags: entry.distTags ?? [],
  licence: entry.licence ?? known?.licence ?? null,
  installScript: entry.installScript ?? known?.installScript ?? null,
  provenance: entry.provenance ?? known?.provenance ?? null,
});

/** An entry with an id keeps the tag that it was first seen under, and never takes another's. */
function withOwnTags(entries: Listed[], seen: Seen[]) {
  if (!entries.some(({ entryId }) => entryId)) return entries;
  const tagsById = new Map(seen.map(({ entryId, tag }) => [entryId, tag]));
  const taken = new Set(tagsById.values());
  const counts = new Map<string, number>();
  return entries.map((entry) => {
    let tag = tagsById.get(entry.entryId!);
    if (!tag) {
      tag = entry.tag;
      let count = counts.get(entry.tag) ?? 1;
      while (taken.has(tag)) tag = `${entry.tag} (${++count})`;
      counts.set(entry.tag, count);
      taken.add(tag);
      tagsById.set(entry.entryId!, tag);
    }
    return { ...entry, tag };
  });
}

/** Dist-tags that have moved on to a version which was there already. One that moves back is no news. */
function distTagMoves(versioning: Versioning, before: Map<string, Seen>, history: Seen[], at: Date) {
  const holders = new Map([...before.values()].flatMap((row) => row.distTags.map((name) => [name, row.tag])));
  return history.flatMap((release) =>
    release.distTags
      .filter(() => before.has(release.tag) && !release.withdrawn)
      .filter((name) => !holders.has(name) || versioning.compare(release.tag, holders.get(name)!) > 0)
      .map((distTag): NewEvent => ({
        kind: "released",
        subject: release.tag,
        episode: distTag,
        at,
        release,
        distTag,
      })),
  );
}

function markMissing(rows: Seen[], listing: Listing, checkedAt: Date) {
  const listed = new Set(listing.entries.map((entry) => entry.tag));
  for (const row of rows) {
    if (!listed.has(row.tag) && (listing.complete || listing.removed.includes(row.tag)))
      row.missingSince ??= checkedAt;
  }
}
