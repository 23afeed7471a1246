import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { wakeJobs } from "@/lib/jobs/job";
import { HOUR } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/db";
import { requireStack, withStack } from "../find-stack";

export const CHECKS = { count: 20, per: HOUR };

/** Makes a stack's check due, after any that is under way. One that was never synced has none. The caller then starts the work. */
export async function checkAdvisoriesNow(actor: Actor, workspaceId: number, stackId: number) {
  await requireStack(actor, workspaceId, stackId);
  await throttleActor(actor, "check-advisories", CHECKS);
  await withStack(stackId, async (tx) => {
    await tx.stack.update({ where: { id: stackId }, data: { advisoriesAsked: true } });
    await wakeJobs(tx, sql`kind = 'advisories' AND key = ${String(stackId)}`);
  });
}

export const makeAdvisoriesDue = () => wakeJobs(db(), sql`kind = 'advisories'`);
