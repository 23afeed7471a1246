import { now } from "@/lib/platform/clock";
import type { Transaction } from "@/lib/platform/db";
import type { Seen } from "./history";

export const loadSeen = (client: Transaction, projectId: number) => client.$queryRaw<Seen[]>`
  SELECT tag, "entryId", bare, title, url, flagged, revision, stream, prerelease, rolling, backport, bump::text, previous,
    "publishedAt", "missingSince", withdrawn, deprecated, "distTags", licence, "installScript", provenance
  FROM "Release" WHERE "projectId" = ${projectId}`;

/** Adds or updates rows. Notes that are left out stay as they were. */
export async function saveSeen(tx: Transaction, projectId: number, rows: Seen[]) {
  if (rows.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO "Release" AS release ("projectId", tag, "entryId", bare, title, notes, url, flagged, revision, stream,
      prerelease, rolling, backport, bump, previous, "publishedAt", "missingSince", withdrawn, deprecated, "distTags",
      licence, "installScript", provenance, "seenAt")
    SELECT ${projectId}, tag, "entryId", bare, title, notes, url, flagged, revision, stream,
      prerelease, rolling, backport, bump, previous, "publishedAt", "missingSince", withdrawn, deprecated, "distTags",
      licence, "installScript", provenance, ${now()}::timestamp
    FROM jsonb_populate_recordset(NULL::"Release", ${JSON.stringify(rows)}::jsonb)
    ON CONFLICT ("projectId", tag) DO UPDATE SET
      -- Inboxes are read up to an id, so what becomes a release, or stable, takes a new one.
      id = CASE WHEN release.bare > excluded.bare OR release.flagged > excluded.flagged THEN excluded.id ELSE release.id END,
      bare = excluded.bare, title = excluded.title, notes = COALESCE(excluded.notes, release.notes),
      url = excluded.url, flagged = excluded.flagged, revision = excluded.revision, stream = excluded.stream,
      prerelease = excluded.prerelease, rolling = excluded.rolling, backport = excluded.backport,
      bump = excluded.bump, previous = excluded.previous,
      "publishedAt" = excluded."publishedAt", "missingSince" = excluded."missingSince",
      withdrawn = excluded.withdrawn, deprecated = excluded.deprecated, "distTags" = excluded."distTags",
      licence = excluded.licence, "installScript" = excluded."installScript", provenance = excluded.provenance`;
}
