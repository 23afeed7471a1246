// Who in a workspace might have been told of a release, and what in their rule speaks against it.
import { latestOf } from "@/lib/platform/clock";
import { db, type Dependency, type Project, type Release, type Stack } from "@/lib/platform/db";
import { heldBy } from "@/lib/rules/held-by";
import type { Rule, RuleFilter } from "@/lib/rules/schema";
import { rulesOf } from "@/lib/rules/stack-rule";
import { ruledProject } from "@/lib/sources";
import { measureFrom } from "@/lib/stacks/dependencies/distance";
import { heldFromStack } from "@/lib/stacks/news/owe-news";
import type { Held, Listener } from "./verdict";

const inWords = (rule: Rule, { bump, stream }: Release): Record<RuleFilter, string> => ({
  rolling: "It is a rolling tag, and the rule leaves those out.",
  tags: "It is a tag with no release, and the rule leaves those out.",
  prereleases: "It is a prerelease, and the rule leaves those out.",
  imageTags: `The rule asks only for ${rule.imageTags?.join(" or ")}.`,
  distTags: `It does not have the dist-tag ${rule.distTags?.join(" or ")}, as the rule asks.`,
  streams: `It belongs to ${stream || "the main package"}, which the rule leaves out.`,
  bump: `It is a ${bump} release, and the rule asks for ${rule.bump === "major" ? "major releases only" : "minor and major releases"}.`,
  coolingDays: "It was withdrawn upstream, and the rule waits for releases that stand.",
  range: `It is outside the rule's range, ${rule.range}.`,
  include: `Its tag does not match ${rule.include}, as the rule asks.`,
  exclude: `Its tag matches ${rule.exclude}, which the rule leaves out.`,
});

async function byHand(workspaceId: number, project: Project, release: Release): Promise<Listener[]> {
  // Anyone can leave a request to subscribe, so one that was never confirmed does not count.
  const subscriptions = await db().subscription.findMany({
    where: { projectId: project.id, destination: { workspaceId }, confirmedAt: { not: null } },
    include: { destination: true },
    orderBy: { destinationId: "desc" },
  });
  return subscriptions.map(({ id, status, confirmedAt, destination, rule }) => {
    const part = heldBy(rule as Rule, ruledProject(project), release);
    const held = part && { part, message: inWords(rule as Rule, release)[part] };
    return { subscriptionId: id, stack: null, status, since: confirmedAt, destination, held };
  });
}

function heldInStack(stack: Stack, project: Project, dependency: Dependency, release: Release): Held | null {
  const { version, floating, heard } = dependency;
  const rule = rulesOf(stack)(dependency);
  if (rule.securityOnly)
    return { part: "securityOnly", message: "The stack's rule asks only for what bears on security." };
  if (!heard)
    return {
      part: "indirect",
      message: "It is an indirect dependency, and the stack's rule leaves those out.",
    };
  const part = heldFromStack(rule, project, dependency, release);
  if (!part) return null;
  if (part === "runs") return { part, message: `The stack runs ${version}, and this is no upgrade from it.` };
  if (floating)
    return { part: "runs", message: `The stack runs ${version}, and hears only of its rebuilds.` };
  const bump = version ? measureFrom(project, version).bumpTo(release.tag) : release.bump;
  return { part, message: inWords(rule, { ...release, bump })[part] };
}

async function throughStacks(workspaceId: number, project: Project, release: Release): Promise<Listener[]> {
  const where = { projectId: project.id };
  const stacks = await db().stack.findMany({
    where: { workspaceId, dependencies: { some: where } },
    include: {
      dependencies: { where, orderBy: [{ heard: "desc" }, { id: "asc" }] },
      subscriptions: { include: { destination: true }, orderBy: { destinationId: "desc" } },
    },
    orderBy: { id: "asc" },
  });
  const inbox = await db().destination.findFirstOrThrow({ where: { workspaceId, channel: "inbox" } });
  return stacks.flatMap((stack): Listener[] => {
    const { id, name, dependencies, subscriptions } = stack;
    // One version that hears of it is enough.
    const holds = dependencies.map((dependency) => heldInStack(stack, project, dependency, release));
    const shared = { stack: { id, name }, held: holds.includes(null) ? null : holds[0]! };
    const { since } = dependencies[0]!;
    if (subscriptions.length === 0)
      return [{ ...shared, subscriptionId: null, status: "active", since, destination: inbox }];
    return subscriptions.map(({ id, status, confirmedAt, destination }) => ({
      ...shared,
      subscriptionId: id,
      status,
      destination,
      since: latestOf(since, confirmedAt),
    }));
  });
}

export const listenersTo = async (workspaceId: number, project: Project, release: Release) =>
  (await Promise.all([byHand, throughStacks].map((find) => find(workspaceId, project, release)))).flat();
