import { randomUUID } from "node:crypto";
import { DAY, fromNow } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { requireUser } from "./access";
import type { Actor } from "./actor";

export const SESSION_LASTS = 30 * DAY;

export async function startSession(userId: number) {
  const { id } = await db().session.create({
    data: { id: randomUUID(), userId, expiresAt: fromNow(SESSION_LASTS) },
  });
  return id;
}

export async function endSession(id: string | null) {
  if (id) await db().session.deleteMany({ where: { id } });
}

export async function signOutEverywhere(actor: Actor) {
  await db().session.deleteMany({ where: { userId: requireUser(actor).userId } });
}
