import { z } from "zod";
import { requireOperator } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { validate } from "@/lib/errors/validate";
import { ago, DAY, floorTo, HOUR } from "@/lib/platform/clock";
import { db, interval } from "@/lib/platform/db";

const RANGES = { day: { step: HOUR, steps: 24 }, month: { step: DAY, steps: 30 } };

export const countsQuery = z.object({
  range: z.enum(["day", "month"]).default("day").describe("24 hours by the hour, or 30 days by the UTC day."),
});

export const countsView = z.object({
  range: z.enum(["day", "month"]),
  points: z.array(
    z.object({
      at: z.iso.datetime(),
      sent: z.int().describe("Accepted by the provider."),
      delivered: z.int().describe("Reported as delivered by its webhook."),
      failed: z.int().describe("Refused for good, bounced or marked as spam."),
      deferred: z.int().describe("Attempts that are to be made again."),
    }),
  ),
});

export type Counts = z.output<typeof countsView>;

export async function viewDeliveryCounts(actor: Actor, input: unknown): Promise<Counts> {
  requireOperator(actor);
  const { range } = validate(countsQuery, input);
  const { step, steps } = RANGES[range];
  const start = floorTo(ago((steps - 1) * step), step);
  const rows = await db().$queryRaw<{ at: Date; outcome: string; count: number }[]>`
    SELECT date_bin(${interval(step)}, hour, ${start}::timestamp) AS at, outcome, SUM(count)::int AS count
    FROM "DeliveryCount" WHERE hour >= ${start} GROUP BY 1, 2`;
  const points = Array.from({ length: steps }, (_, index) => {
    const at = new Date(start.getTime() + index * step);
    const count = (outcome: string) =>
      rows.find((row) => +row.at === +at && row.outcome === outcome)?.count ?? 0;
    return {
      at: at.toISOString(),
      sent: count("sent"),
      delivered: count("delivered"),
      failed: count("failed") + count("bounced") + count("complained"),
      deferred: count("deferred"),
    };
  });
  return { range, points };
}
