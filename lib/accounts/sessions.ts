import { randomUUID } from "node:crypto";
import { DAY, fromNow } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";

export const SESSION_LASTS = 30 * DAY;

export async function startSession(userId: number) {
  const { id } = await db().session.create({
    data: { id: randomUUID(), userId, expiresAt: fromNow(SESSION_LASTS) },
  });
  return id;
}
