import type { Actor } from "@/lib/accounts/actor";
import { heardIn, readerOf, subscriptionsOf } from "@/lib/inbox/follows";
import { db } from "@/lib/platform/db";

/** How many projects' releases a workspace hears of through its stacks alone. */
export async function countThroughStacks(actor: Actor, workspaceId: number) {
  const reader = await readerOf(actor, workspaceId);
  if (reader.stackIds.length === 0) return 0;
  const [row] = await db().$queryRaw<{ count: number }[]>`
    SELECT COUNT(*)::int FROM (
      SELECT "projectId" FROM ${heardIn(reader)} EXCEPT SELECT "projectId" FROM ${subscriptionsOf(reader)}) project`;
  return row!.count;
}
