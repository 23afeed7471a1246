import type { Actor } from "@/lib/accounts/actor";
import { AppError, invalidField } from "@/lib/errors";
import type { Stack, Transaction } from "@/lib/platform/db";
import { startNow } from "@/lib/projects/following";
import { activateAll } from "@/lib/subscriptions/activate";
import { catchUp } from "./findings/catch-up";
import { handOverOrCancel } from "./news/replan";

const refuse = (message: string) => invalidField("destinationIds", message);

/** Makes these a locked stack's destinations. One that unsubscribed stays so, unless it is the actor's own address. */
export async function setDestinations(tx: Transaction, actor: Actor, stack: Stack, ids: number[]) {
  const { id: stackId, workspaceId } = stack;
  // The lock, because an address may be withdrawing.
  const wanted = await tx.$queryRaw<{ id: number; target: string; verified: boolean }[]>`
    SELECT id, target, "verifiedAt" IS NOT NULL AS verified FROM "Destination"
    WHERE id = ANY(${ids}::int[]) AND "workspaceId" = ${workspaceId} ORDER BY id FOR SHARE`;
  if (wanted.length < new Set(ids).size) throw new AppError("not_found");
  const existing = await tx.subscription.findMany({ where: { stackId } });

  const joining = [];
  for (const { id: destinationId, target, verified } of wanted) {
    const was = existing.find((each) => each.destinationId === destinationId);
    if (was?.status === "active") continue;
    if (!verified) throw refuse(`Verify ${target} first.`);
    if (was?.endedAt && !(actor.kind === "user" && actor.email === target))
      throw refuse(`${target} has unsubscribed from this stack, and only they can undo that.`);
    const { id } =
      was ?? (await tx.subscription.create({ data: { stackId, destinationId, status: "pending" } }));
    joining.push({ id, projectId: null, target });
  }
  await activateAll(tx, joining, startNow());

  const leaving = existing.filter(({ destinationId, endedAt }) => !endedAt && !ids.includes(destinationId));
  const among = { in: leaving.map(({ id }) => id) };
  await handOverOrCancel(tx, { subscriptionId: among }, "The destination was taken off the stack.");
  await tx.subscription.deleteMany({ where: { id: among } });
  if (joining.length) await catchUp(tx, stackId);
}
