// MAIL_DAILY_BUDGET, counted per UTC day. Bulk stops short of it, so that people can still confirm and sign in.
import { DAY, floorTo, fromNow, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";

const ROW = "email:daily-budget";

const budgetOf = (channel: string) => (channel === "email" ? config().MAIL_DAILY_BUDGET : undefined);
const keptForUrgent = (budget: number) => Math.min(1000, Math.ceil(budget / 5), budget - 1);
const midnight = () => floorTo(fromNow(DAY), DAY);

/** Until when urgent and bulk messages must wait, where they must. */
export async function budgetClosedUntil(channel: string) {
  const budget = budgetOf(channel);
  const row = budget
    ? await db().provider.findFirst({ where: { id: ROW, quotaResetAt: { gt: now() } } })
    : null;
  if (!budget || !row) return {};
  const left = budget - (row.quota! - row.quotaLeft!);
  return {
    urgent: left <= 0 ? midnight() : undefined,
    bulk: left <= keptForUrgent(budget) ? midnight() : undefined,
  };
}

/** The UTC day on which the last of so many mails can go if they start at `from`. Null when there is no budget. */
export async function lastDayUnderBudget(count: number, from: Date) {
  const budget = budgetOf("email");
  if (!budget) return null;
  const perDay = budget - keptForUrgent(budget);
  const row = await db().provider.findFirst({ where: { id: ROW, quotaResetAt: { gt: from } } });
  const spent = row ? Math.min(perDay, row.quota! - row.quotaLeft!) : 0;
  const daysLater = Math.max(0, Math.ceil((spent + count) / perDay) - 1);
  return { perDay, daysLater, day: floorTo(new Date(from.getTime() + daysLater * DAY), DAY) };
}

/** Sets aside room for up to `wanted` messages. What is not used must be given back. */
export async function takeFromBudget(channel: string, wanted: number) {
  const budget = budgetOf(channel);
  if (!budget) return { size: wanted, urgentOnly: false, giveBack: async () => {} };

  const quotaResetAt = midnight();
  const room = await db().$transaction(async (tx) => {
    // Also starts a new day, and follows a change of the setting.
    const [row] = await tx.$queryRaw<{ left: number }[]>`
      INSERT INTO "Provider" AS old (id, quota, "quotaLeft", "quotaResetAt") VALUES (${ROW}, ${budget}, ${budget}, ${quotaResetAt})
      ON CONFLICT (id) DO UPDATE SET quota = excluded.quota, "quotaResetAt" = excluded."quotaResetAt",
        "quotaLeft" = excluded.quota - CASE WHEN old."quotaResetAt" > ${now()} THEN old.quota - old."quotaLeft" ELSE 0 END
      RETURNING "quotaLeft" AS left`;
    const forBulk = row!.left - keptForUrgent(budget);
    const size = Math.max(0, Math.min(wanted, forBulk > 0 ? forBulk : row!.left));
    await tx.provider.update({ where: { id: ROW }, data: { quotaLeft: { decrement: size } } });
    return { size, urgentOnly: forBulk <= 0 };
  });
  async function giveBack(count: number) {
    if (count > 0)
      await db().provider.updateMany({
        where: { id: ROW, quotaResetAt },
        data: { quotaLeft: { increment: count } },
      });
  }
  return { ...room, giveBack };
}
