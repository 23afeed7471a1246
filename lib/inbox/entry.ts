import { z } from "zod";
import { AppError } from "@/lib/errors";
import { db, sql } from "@/lib/platform/db";
import { followOf, isNew, markedRead, SHOWN, TIME, type Reader } from "./follows";

export const inboxEntry = z.object({
  id: z.int(),
  projectId: z.int(),
  project: z.string(),
  source: z.string(),
  tag: z.string(),
  title: z.string().nullable(),
  url: z.string(),
  publishedAt: z.iso.datetime().nullable(),
  bump: z.enum(["major", "minor", "patch"]).nullable(),
  prerelease: z.boolean(),
  backport: z.boolean(),
  withdrawn: z.boolean(),
  bare: z.boolean().describe("A tag with no release made from it."),
  rolling: z.boolean(),
  unread: z.boolean().describe("For the member who asks."),
});

export type InboxEntry = z.infer<typeof inboxEntry>;

/** Those of these releases that are in the inbox, newest first. */
export async function readEntries(reader: Reader, ids: number[]): Promise<InboxEntry[]> {
  const rows = await db().$queryRaw<(Omit<InboxEntry, "publishedAt"> & { publishedAt: Date | null })[]>`
    SELECT r.id, r."projectId", (SELECT COALESCE(title, name) FROM "Project" WHERE id = r."projectId") AS project,
      (SELECT source FROM "Project" WHERE id = r."projectId") AS source, r.tag, r.title, r.url,
      r."publishedAt", r.bump::text, r.prerelease, r.backport, r.withdrawn, r.bare, r.rolling,
      COALESCE(NOT ${markedRead(reader)}, ${isNew(reader)}, FALSE) AS unread
    FROM "Release" r, LATERAL (${followOf(reader, sql`r."projectId"`)}) f
    WHERE r.id = ANY(${ids}::int[]) AND ${SHOWN} ORDER BY ${TIME} DESC, r.id DESC`;
  return rows.map((row) => ({ ...row, publishedAt: row.publishedAt?.toISOString() ?? null }));
}

export async function requireEntry(reader: Reader, releaseId: number) {
  const [entry] = await readEntries(reader, [releaseId]);
  if (!entry) throw new AppError("not_found");
  return entry;
}
