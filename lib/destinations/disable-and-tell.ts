import { queueUrgent } from "@/lib/delivery/queue-urgent";
import { DAY } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { allow } from "@/lib/platform/throttle";
import { disableDestinations, type Which } from "./disable";
import { ownDestination } from "./own-destination";

/** A member could otherwise mail the owners at will, by adding dead addresses. */
const PER_WORKSPACE = { count: 5, per: DAY };

/** For what is gone by no act of the workspace's. Each of its owners gets one mail, however many destinations end. */
export async function disableAndTell(workspaceId: number, which: Which, reason: string) {
  const working = await db().destination.count({ where: { ...which, disabledFor: null } });
  // A test turns a destination on again, and if that fails too, it is no news.
  const isNews = working > 0 && (await allow(`disabled:${JSON.stringify(which)}`, { count: 1, per: DAY }));
  const tells = isNews && (await allow(`disabled-in:${workspaceId}`, PER_WORKSPACE));
  await db().$transaction(async (tx) => {
    await disableDestinations(tx, which, reason);
    if (!tells) return;
    const owners = await tx.user.findMany({
      where: { memberships: { some: { workspaceId, role: "owner" } } },
      orderBy: { id: "asc" },
    });
    for (const { email } of owners)
      if (email) await queueUrgent(tx, await ownDestination(tx, email), "disabled");
  });
}
