import { setImmediate } from "node:timers/promises";
import { findHighlights } from "@/lib/markdown";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { lockProjects } from "@/lib/projects/lock-project";

export interface Line {
  kind: "breaking" | "security";
  text: string;
}

/** `Release.highlights`. Whoever else stores notes leaves it alone, and its `bytes` then show it to be stale. */
async function highlightsOf(notes: string) {
  // A hundred long notes would hold up everything else in the process.
  await setImmediate();
  const found = findHighlights(notes);
  const lines = found.flatMap(({ kind, text, security }): Line[] => [
    ...(kind === "breaking" ? [{ kind, text }] : []),
    ...(security ? [{ kind: "security" as const, text }] : []),
  ]);
  return { bytes: Buffer.byteLength(notes), listsChanges: found.length > 0, lines };
}

/** Works out the highlights of notes that are stored already. */
export async function readStored(projectId: number, ids: number[]) {
  const rows = await db().release.findMany({ where: { id: { in: ids } }, select: { id: true, notes: true } });
  const read = [];
  for (const { id, notes } of rows) read.push({ id, highlights: await highlightsOf(notes ?? "") });
  await updateReleases(projectId, read);
}

const updateReleases = (projectId: number, rows: { id: number; notes?: string; highlights: object }[]) =>
  db().$transaction(async (tx) => {
    // As a check does, which may be changing the same rows in another order.
    await lockProjects(tx, [projectId]);
    await tx.$executeRaw`
      UPDATE "Release" release SET notes = COALESCE(given.notes, release.notes), highlights = given.highlights
      FROM jsonb_to_recordset(${JSON.stringify(rows)}::jsonb) given(id int, notes text, highlights jsonb)
      WHERE release.id = given.id`;
  });

export interface FoundNotes {
  /** The release's. */
  id: number;
  hasNotes: boolean;
  notes: string;
  url: string;
  /** The repository's tag, or another ref, against which the notes' links resolve. */
  ref: string;
}

/**
 * Stores notes where the inbox looks for them too. Their Enrichment is one that nothing waits for, so no model is
 * called and no message amended. A repository's own release needs none.
 * Notes that list no change never take the place of any.
 */
export async function storeNotes(
  projectId: number,
  place: { repository: string; repositoryUrl: string },
  found: FoundNotes[],
) {
  const rows = [];
  for (const { hasNotes, ...each } of found) {
    const highlights = await highlightsOf(each.notes);
    if (highlights.listsChanges || !hasNotes) rows.push({ ...each, highlights });
  }
  if (rows.length === 0) return;
  const links = rows.map(({ id, url, ref }) => ({ id, url, ref }));
  await db().$executeRaw`
    INSERT INTO "Enrichment" AS known ("releaseId", repository, state, told, "notesUrl", "repositoryUrl", tag, "createdAt")
    SELECT id, ${place.repository}, 'abandoned', false, given.url, ${place.repositoryUrl}, ref, ${now()}
    FROM jsonb_to_recordset(${JSON.stringify(links)}::jsonb) given(id int, url text, ref text) JOIN "Release" release USING (id)
    WHERE given.url <> release.url
    ON CONFLICT ("releaseId", repository) DO UPDATE SET "notesUrl" = excluded."notesUrl",
      "repositoryUrl" = excluded."repositoryUrl", tag = COALESCE(known.tag, excluded.tag) WHERE NOT known.named`;
  await updateReleases(projectId, rows);
}
