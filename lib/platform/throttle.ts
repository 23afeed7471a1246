import { fromNow, now } from "./clock";
import { db, interval, sql, type Sql } from "./db";

/** `count` uses at once, which come back evenly over `per` milliseconds. */
export interface Allowance {
  count: number;
  per: number;
}

export const nextUseAt = ({ count, per }: Allowance) => fromNow(per / count);

/** The SQL that spends one use of an allowance, whose whole state is the time at which it is full again. */
export function spendOne(fullAt: Sql, { count, per }: Allowance) {
  return {
    allowed: sql`${fullAt} <= ${fromNow(per - per / count)}`,
    fullAt: sql`GREATEST(${fullAt}, ${now()}) + ${interval(per / count)}`,
  };
}

/** When an allowance that is spent next has a use. */
export async function nextAllowedAt(key: string, { count, per }: Allowance) {
  const { fullAt = now() } = (await db().throttle.findUnique({ where: { key } })) ?? {};
  return new Date(Math.ceil(fullAt.getTime() - per + per / count));
}

/** Spends one use, or answers false when none is left. */
export async function allow(key: string, allowance: Allowance) {
  const spend = spendOne(sql`throttle."fullAt"`, allowance);
  const spent = await db().$executeRaw`
    INSERT INTO "Throttle" AS throttle (key, "fullAt") VALUES (${key}, ${nextUseAt(allowance)})
    ON CONFLICT (key) DO UPDATE SET "fullAt" = ${spend.fullAt} WHERE ${spend.allowed}`;
  return spent > 0;
}
