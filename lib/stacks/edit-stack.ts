import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { nameSchema } from "@/lib/accounts/name";
import { paceSchema } from "@/lib/calendar/pace-schema";
import { AppError, invalidField } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { chooseDestination } from "@/lib/following/choose-destination";
import { BULK_EDITS } from "@/lib/following/limits";
import { now } from "@/lib/platform/clock";
import { db, type Stack, type Transaction } from "@/lib/platform/db";
import { namePattern } from "@/lib/rules/name-pattern";
import { overridesSchema, stackRuleSchema } from "@/lib/rules/stack-rule";
import { lockWorkspace } from "@/lib/workspaces/change-workspace";
import { requireStack, withStack } from "./find-stack";
import { MOST_DESTINATIONS, MOST_PRIVATE_SCOPES, MOST_STACKS } from "./limits";
import { removeStacks } from "./remove-stacks";
import { replan } from "./news/replan";
import { setDependencies } from "./dependencies/set-dependencies";
import { setDestinations } from "./set-destinations";

const privateScopesSchema = z
  .array(namePattern)
  .max(MOST_PRIVATE_SCOPES, `Use at most ${MOST_PRIVATE_SCOPES} patterns.`)
  .describe("Patterns such as @acme/*, of names that are sent to no registry, nor to OSV.");

const settings = z
  .strictObject({
    name: nameSchema,
    destinationIds: z
      .array(idSchema)
      .max(MOST_DESTINATIONS, `Choose at most ${MOST_DESTINATIONS} destinations.`)
      .describe("Default: your own address."),
    rule: stackRuleSchema,
    overrides: overridesSchema,
    pace: paceSchema
      .refine(({ quiet }) => !quiet, { path: ["quiet"], error: "Set quiet hours on the destination." })
      .describe("In place of its destinations' own. Default: weekly, on Monday at 09:00 in your time zone."),
    privateScopes: privateScopesSchema,
  })
  .partial();

export const newStack = settings.required({ name: true }).meta({ example: { name: "Web app" } });
export const stackChange = settings.meta({ example: { rule: { securityOnly: true } } });

/** An empty stack, which a sync then fills. Returns its id. */
export const createStack = (actor: Actor, workspaceId: number, input: unknown) =>
  createStackWith(actor, workspaceId, input, async (_, { id }) => id);

/** If `fill` throws, there is no stack. */
export async function createStackWith<Result>(
  actor: Actor,
  workspaceId: number,
  input: unknown,
  fill: (tx: Transaction, stack: Stack) => Promise<Result>,
) {
  const member = await requireMember(actor, workspaceId);
  const { destinationIds: chosen, pace: given, ...rest } = validate(newStack, input);
  const destinationIds = chosen ?? [(await chooseDestination(member)).id];
  const pace = given ?? paceSchema.parse({ every: "week", timeZone: member.user.timeZone });
  return db().$transaction(async (tx) => {
    if (!(await lockWorkspace(tx, workspaceId))) throw new AppError("not_found");
    if ((await tx.stack.count({ where: { workspaceId } })) >= MOST_STACKS)
      throw invalidField("name", `A workspace holds at most ${MOST_STACKS} stacks.`);
    const stack = await tx.stack.create({
      data: { ...rest, workspaceId, pace: { ...pace }, createdAt: now() },
    });
    await setDestinations(tx, actor, stack, destinationIds);
    return fill(tx, stack);
  });
}

/** Changes the settings that are given. The caller then starts the jobs and the sending. */
export async function changeStack(actor: Actor, workspaceId: number, stackId: number, input: unknown) {
  await requireStack(actor, workspaceId, stackId);
  const { destinationIds, pace, ...rest } = validate(stackChange, input);
  const rejudges = rest.rule || rest.overrides || rest.privateScopes;
  if (rejudges) await throttleActor(actor, "bulk-edit", BULK_EDITS);
  const changed = await withStack(stackId, async (tx) => {
    const stack = await tx.stack.update({
      where: { id: stackId },
      data: { ...rest, pace: pace && { ...pace } },
    });
    if (rejudges) await setDependencies(tx, stack);
    if (destinationIds) await setDestinations(tx, actor, stack, destinationIds);
    if (rejudges || pace) await replan(tx, stack, { retime: true });
    return true;
  });
  if (!changed) throw new AppError("not_found");
}

export async function deleteStack(actor: Actor, workspaceId: number, stackId: number) {
  await requireStack(actor, workspaceId, stackId);
  await db().$transaction((tx) => removeStacks(tx, { id: stackId }));
}
