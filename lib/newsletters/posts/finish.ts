import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { lastDayUnderBudget } from "@/lib/delivery/daily-budget";
import { db } from "@/lib/platform/db";
import { requireTopic } from "../topics/access";

export const finishView = z
  .object({ perDay: z.int(), daysLater: z.int(), day: z.iso.date().describe("In UTC.") })
  .nullable()
  .describe(
    "Under `MAIL_DAILY_BUDGET`, the day on which the last mail goes if no other mail uses the budget.",
  );

export type Finish = z.output<typeof finishView>;

export async function finishOf(mails: number, from: Date): Promise<Finish> {
  const last = await lastDayUnderBudget(mails, from);
  return last && { ...last, day: last.day.toISOString().slice(0, 10) };
}

/** How many a post would go to now. */
export async function countAudience(actor: Actor, topicId: number) {
  await requireTopic(actor, topicId);
  return db().reader.count({ where: { topicId, status: "active" } });
}
