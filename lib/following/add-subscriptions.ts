import { AppError } from "@/lib/errors";
import { sql, type Destination, type Subscription, type Transaction } from "@/lib/platform/db";
import type { Start } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import type { Rule } from "@/lib/rules/schema";
import { activateAll } from "@/lib/subscriptions/activate";
import { MOST_PER_OWNER, MOST_SUBSCRIPTIONS } from "./limits";

type Outcome = "added" | "already" | "paused" | "unsubscribed" | "full";

interface Request {
  destination: Destination;
  projectIds: number[];
  rule: Rule;
  start: Start;
  /** The recipient asked for this very project, which outweighs their earlier unsubscribe. */
  byName: boolean;
}

/** How many more fit. Those who add to one owner's workspaces take turns from here on. */
async function roomIn(tx: Transaction, workspaceId: number | null) {
  const owners = sql`SELECT "userId" FROM "Member" WHERE "workspaceId" = ${workspaceId} AND role = 'owner' ORDER BY 1`;
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('following:' || "userId")) FROM (${owners}) owner`;
  const [used] = await tx.$queryRaw<{ here: number; byOwner: number }[]>`
    WITH owned AS (SELECT "userId", "workspaceId" FROM "Member" WHERE role = 'owner' AND "userId" IN (${owners})),
    held AS (
      SELECT "workspaceId", COUNT(*) FROM "Destination" destination JOIN "Subscription" ON "destinationId" = destination.id
      WHERE "workspaceId" IN (SELECT "workspaceId" FROM owned) AND status IN ('active', 'paused') AND "stackId" IS NULL GROUP BY 1)
    SELECT COALESCE((SELECT count FROM held WHERE "workspaceId" = ${workspaceId}), 0)::int AS here,
      COALESCE((SELECT SUM(count) FROM held JOIN owned USING ("workspaceId") GROUP BY "userId" ORDER BY 1 DESC LIMIT 1), 0)::int AS "byOwner"`;
  return Math.min(MOST_SUBSCRIPTIONS - used!.here, MOST_PER_OWNER - used!.byOwner);
}

/** Subscribes a verified destination to projects, and says what became of each. What exists keeps its rule. */
export async function addSubscriptions(tx: Transaction, request: Request) {
  const { destination, projectIds, rule, start, byName } = request;
  let room = await roomIn(tx, destination.workspaceId);
  // Its address may have withdrawn while upstream was being asked.
  const agrees = await tx.$executeRaw`
    SELECT FROM "Destination" WHERE id = ${destination.id} AND "verifiedAt" IS NOT NULL FOR SHARE`;
  if (!agrees) throw new AppError("not_found");
  await lockProjects(tx, projectIds);
  const existing = await tx.subscription.findMany({
    where: { destinationId: destination.id, projectId: { in: projectIds } },
  });

  function judge(old?: Subscription): Outcome {
    if (old?.status === "active") return "already";
    if (old?.status === "paused") return "paused";
    if (old?.endedAt && !byName) return "unsubscribed";
    return room-- > 0 ? "added" : "full";
  }
  const outcomes = new Map(
    [...new Set(projectIds)].map((id) => [id, judge(existing.find(({ projectId }) => projectId === id))]),
  );

  const wanted = [...outcomes.keys()].filter((id) => outcomes.get(id) === "added");
  const rows = await tx.$queryRaw<Pick<Subscription, "id" | "projectId">[]>`
    INSERT INTO "Subscription" ("projectId", "destinationId", status) SELECT unnest(${wanted}::int[]), ${destination.id}, 'pending'
    ON CONFLICT ("destinationId", "projectId") DO UPDATE SET status = 'pending' RETURNING id, "projectId"`;
  await activateAll(
    tx,
    rows.map((row) => ({ ...row, target: destination.target })),
    start,
    rule,
  );
  return outcomes;
}
