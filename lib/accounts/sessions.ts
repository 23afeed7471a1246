import { randomUUID } from "node:crypto";
import { DAY, fromNow, HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { requireUser } from "./access";
import type { Actor } from "./actor";

export const SESSION_LASTS = 30 * DAY;

async function start(whose: { userId: number } | { recipient: string }, lasts: number) {
  const { id } = await db().session.create({
    data: { ...whose, id: randomUUID(), expiresAt: fromNow(lasts) },
  });
  return id;
}

export const startSession = (userId: number) => start({ userId }, SESSION_LASTS);

export const startRecipientSession = (recipient: string) => start({ recipient }, HOUR);

export async function endSession(id: string | null) {
  if (id) await db().session.deleteMany({ where: { id } });
}

export async function signOutEverywhere(actor: Actor) {
  await db().session.deleteMany({ where: { userId: requireUser(actor).userId } });
}
