import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/platform/db";
import { readListQuery, toPage } from "@/lib/platform/paging";
import { describeRule } from "@/lib/rules/describe";
import type { Rule } from "@/lib/rules/schema";
import { shownName } from "@/lib/sources";
import { toProject } from "@/lib/subscriptions/subject";
import { provedAddress, sendersTo, STANDING } from "./senders";

const MOST_NAMED = 100;

export const senderView = z.object({
  destinationId: z.int(),
  workspace: z.string().nullable().describe("Null for what the address followed on the public page."),
  owner: z.string().nullable(),
  projects: z.int(),
  subscriptions: z
    .array(z.object({ project: z.string(), paused: z.boolean(), rule: z.array(z.string()) }))
    .describe(`The first ${MOST_NAMED}.`),
  stacks: z.array(z.string()).describe("The names of the stacks whose news it sends."),
});
export type SenderView = z.output<typeof senderView>;

async function stacksOf(destinationId: number) {
  const stacks = await db().stack.findMany({
    where: { subscriptions: { some: { destinationId, ...STANDING } } },
    select: { name: true },
    orderBy: { id: "asc" },
  });
  return stacks.map(({ name }) => name);
}

/** The workspaces that may mail the actor's address, and what each sends. */
export async function listSenders(actor: Actor, input: unknown) {
  const email = provedAddress(actor);
  const { limit, after, take } = readListQuery(input);
  const destinations = await db().destination.findMany({
    where: { ...sendersTo(email), id: after },
    include: {
      workspace: {
        include: {
          members: { where: { role: "owner" }, include: { user: true }, orderBy: { userId: "asc" }, take: 1 },
        },
      },
      subscriptions: {
        where: { ...STANDING, stackId: null },
        include: { project: { select: { source: true, name: true, title: true } } },
        orderBy: { id: "asc" },
        take: MOST_NAMED,
      },
    },
    orderBy: { id: "asc" },
    take,
  });
  const views = destinations.map(async ({ id, workspace, subscriptions }): Promise<SenderView> => ({
    destinationId: id,
    workspace: workspace?.name ?? null,
    owner: workspace?.members[0]?.user.email ?? null,
    projects: await db().subscription.count({ where: { destinationId: id, stackId: null, ...STANDING } }),
    subscriptions: subscriptions.map(toProject).map(({ project, status, rule }) => ({
      project: shownName(project),
      paused: status === "paused",
      rule: describeRule(rule as Rule, project.source),
    })),
    stacks: await stacksOf(id),
  }));
  return toPage(await Promise.all(views), limit, ({ destinationId }) => destinationId);
}
