import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { paceView, type Pace } from "@/lib/calendar/pace-schema";
import { labelOf } from "@/lib/following/choose-destination";
import { db } from "@/lib/platform/db";
import { overridesSchema, stackRuleSchema, type Override, type StackRule } from "@/lib/rules/stack-rule";
import { requireStack } from "../find-stack";
import { asListed, listedStack } from "./list-stacks";

export const stackView = listedStack.extend({
  destinations: z.array(z.object({ id: z.int(), label: z.string(), unsubscribed: z.boolean() })),
  rule: stackRuleSchema.in,
  overrides: z.array(overridesSchema.element.extend({ rule: stackRuleSchema.in })),
  pace: paceView,
  privateScopes: z.array(z.string()),
  hasSyncKey: z.boolean(),
});

export type StackView = Omit<z.output<typeof stackView>, "pace"> & { pace: Pace };

export async function viewStack(actor: Actor, workspaceId: number, stackId: number): Promise<StackView> {
  const { stack } = await requireStack(actor, workspaceId, stackId);
  const [listed, subscriptions] = await Promise.all([
    asListed(stack),
    db().subscription.findMany({
      where: { stackId },
      include: { destination: true },
      orderBy: { destinationId: "asc" },
    }),
  ]);
  return {
    ...listed,
    destinations: subscriptions.map(({ destination, status }) => ({
      id: destination.id,
      label: labelOf(destination),
      unsubscribed: status === "ended",
    })),
    rule: stack.rule as StackRule,
    overrides: stack.overrides as Override[],
    pace: stack.pace as Pace,
    privateScopes: stack.privateScopes,
    hasSyncKey: !!stack.syncKeyHash,
  };
}

export const stackFilesView = z.object({
  files: z.array(z.object({ path: z.string(), kind: z.string() })),
  skipped: z.array(z.object({ name: z.string(), reason: z.string() })),
});

export type StackFilesView = z.output<typeof stackFilesView>;

/** What the last sync read, and what it left out. */
export async function viewStackFiles(actor: Actor, workspaceId: number, stackId: number) {
  const { files, skipped } = (await requireStack(actor, workspaceId, stackId)).stack;
  return { files, skipped } as StackFilesView;
}
