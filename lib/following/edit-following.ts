import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { db, sql, type Transaction } from "@/lib/platform/db";
import { startNow } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import { takeBaseline } from "@/lib/projects/take-baseline";
import { ruleSchema, type Rule } from "@/lib/rules/schema";
import { changeRule, move, pause, remove, resume, type Chosen } from "./changes";
import { chooseDestination } from "./choose-destination";
import { conditionsOf, filterSchema, type Conditions } from "./filter";
import { BULK_EDITS } from "./limits";

const which = {
  subscriptionIds: z.array(idSchema).min(1).max(1000).optional(),
  filter: filterSchema.optional().describe("In place of ids: all that match. `{}` is everything."),
};

export const editRequest = z
  .discriminatedUnion(
    "action",
    [
      z.object({ action: z.enum(["pause", "resume", "delete"]), ...which }),
      z.object({ action: z.literal("rule"), rule: ruleSchema, ...which }),
      z.object({ action: z.literal("move"), destinationId: idSchema, ...which }),
    ],
    "Choose pause, resume, delete, rule or move.",
  )
  .refine(({ subscriptionIds, filter }) => !subscriptionIds !== !filter, {
    path: ["subscriptionIds"],
    error: "Give either subscriptionIds or a filter.",
  })
  .meta({ example: { action: "pause", subscriptionIds: [1] } });

export const editResult = z.object({
  changed: z.int(),
  unchanged: z
    .int()
    .describe("Already so or, in a move, followed or unsubscribed from at the new destination."),
});

export type EditResult = z.output<typeof editResult>;

const select = (client: Transaction, where: Conditions, ids?: number[]) => client.$queryRaw<Chosen[]>`
  SELECT subscription.id, "projectId", "destinationId", target, status::text FROM "Subscription" subscription
  JOIN "Destination" destination ON destination.id = "destinationId" JOIN "Project" project ON project.id = "projectId"
  WHERE ${where.destination} AND ${where.subscription} AND ${ids ? sql`subscription.id = ANY(${ids}::int[])` : sql`true`}
  ORDER BY subscription.id`;

/** One subscription has its baseline taken now. Many leave that to the first scan, which reads them together. */
async function startOf(actor: Actor, chosen: Chosen[]) {
  if (chosen.length !== 1) return startNow();
  const row = await db().subscription.findUnique({
    where: { id: chosen[0]!.id },
    include: { project: true },
  });
  return row?.project ? takeBaseline(actor, row.project, row.rule as Rule) : startNow();
}

/** Changes some subscriptions, or all that match a filter, in one transaction. */
export async function editFollowing(actor: Actor, workspaceId: number, input: unknown): Promise<EditResult> {
  const member = await requireMember(actor, workspaceId);
  const edit = validate(editRequest, input);
  const where = await conditionsOf(workspaceId, edit.filter ?? {});
  const found = await select(db(), where, edit.subscriptionIds);
  if (found.length < new Set(edit.subscriptionIds).size) throw new AppError("not_found");
  if (found.length > 1) await throttleActor(actor, "bulk-edit", BULK_EDITS);

  async function prepare(): Promise<(tx: Transaction, chosen: Chosen[]) => Promise<number>> {
    if (edit.action === "rule") return (tx, chosen) => changeRule(tx, chosen, edit.rule);
    if (edit.action === "move") {
      const destination = await chooseDestination(member, edit.destinationId);
      return (tx, chosen) => move(tx, chosen, destination);
    }
    if (edit.action !== "resume") return edit.action === "pause" ? pause : remove;
    const start = await startOf(actor, found);
    return (tx, chosen) => resume(tx, chosen, start);
  }
  const change = await prepare();

  const changed = await db().$transaction(async (tx) => {
    await lockProjects(
      tx,
      found.map(({ projectId }) => projectId),
    );
    // Asked again under the locks, in case someone unsubscribed in between.
    const ids = found.map(({ id }) => id);
    return change(tx, await select(tx, where, ids));
  });
  return { changed, unchanged: found.length - changed };
}
