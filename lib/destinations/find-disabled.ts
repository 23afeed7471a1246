import { requireUser } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/platform/db";

/** The notice names no workspace, so its link leads to the one of the user's in which something failed last. */
export async function workspaceWithDisabled(actor: Actor) {
  const { userId } = requireUser(actor);
  const [row] = await db().$queryRaw<{ workspaceId: number }[]>`
    SELECT "workspaceId" FROM "Member" JOIN "Destination" destination USING ("workspaceId")
    WHERE "userId" = ${userId} AND "disabledFor" IS NOT NULL
    ORDER BY (SELECT MAX(id) FROM "Delivery"
      WHERE "destinationId" = destination.id AND "workspaceId" IS NOT NULL AND status = 'failed') DESC NULLS LAST
    LIMIT 1`;
  return row?.workspaceId;
}
