import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { validate } from "@/lib/errors/validate";
import { db } from "@/lib/platform/db";
import { requireEntry } from "./entry";
import { readerOf } from "./follows";

export const markRequest = z
  .object({ unread: z.boolean("Use true or false.") })
  .meta({ example: { unread: false } });

export async function markRelease(actor: Actor, workspaceId: number, releaseId: number, input: unknown) {
  const reader = await readerOf(actor, workspaceId);
  const entry = await requireEntry(reader, releaseId);
  const { unread } = validate(markRequest, input);
  if (unread !== entry.unread) {
    await db().$executeRaw`
      INSERT INTO "ReadMark" ("userId", "workspaceId", "releaseId", read)
      VALUES (${reader.userId}, ${workspaceId}, ${releaseId}, ${!unread})
      ON CONFLICT ("userId", "workspaceId", "releaseId") DO UPDATE SET read = excluded.read`;
  }
  return { ...entry, unread };
}

export async function markAllRead(actor: Actor, workspaceId: number) {
  const { userId } = await requireMember(actor, workspaceId);
  await db().$executeRaw`
    WITH forgotten AS (DELETE FROM "ReadMark" WHERE "userId" = ${userId} AND "workspaceId" = ${workspaceId})
    UPDATE "Member" SET "readUpTo" = (SELECT COALESCE(MAX(id), 0) FROM "Release")
    WHERE "userId" = ${userId} AND "workspaceId" = ${workspaceId}`;
}
