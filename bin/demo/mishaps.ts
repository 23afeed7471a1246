// What the local mailbox never does, and so is written straight into the demo's database.
import { ago, floorTo, HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";

async function spoilLast(destinationId: number, status: "bounced" | "failed", lastError: string) {
  const last = await db().delivery.findFirstOrThrow({
    where: { destinationId, kind: "event" },
    orderBy: { id: "desc" },
  });
  return db().delivery.update({ where: { id: last.id }, data: { status, lastError } });
}

/** Takes the ids of two destinations. */
export async function addMishaps({ bounced, failed }: { bounced: number; failed: number }) {
  await spoilLast(failed, "failed", "552 The mailbox is full.");
  const { settledAt } = await spoilLast(bounced, "bounced", "550 There is no such user here.");
  await db().address.updateMany({
    where: { destinations: { some: { id: bounced } } },
    data: { suppressedAt: settledAt, suppressedFor: "A mail to it bounced for good." },
  });
}

/** Two weeks of a busier site's mail, for the operator's charts. */
export async function addCounts() {
  const data = Array.from({ length: 14 * 24 }, (_, hoursAgo) => {
    const hour = floorTo(ago(hoursAgo * HOUR), HOUR);
    const daytime = 1.2 - Math.cos(((hour.getUTCHours() - 3) * Math.PI) / 12);
    const weekday = hour.getUTCDay() % 6 ? 1 : 0.4;
    const sent = Math.round(daytime * weekday * (14 + ((hoursAgo * 7) % 11)));
    const failed = hoursAgo % 17 === 5 ? 2 : 0;
    const counts = { sent, delivered: sent - failed, bounced: failed, deferred: hoursAgo % 61 === 9 ? 6 : 0 };
    return Object.entries(counts).map(([outcome, count]) => ({ hour, channel: "email", outcome, count }));
  });
  await db().$transaction([
    db().deliveryCount.deleteMany(),
    db().deliveryCount.createMany({ data: data.flat() }),
  ]);
}
