import type { Pace } from "@/lib/calendar/pace-schema";
import { coolingEnd, firstDue, planFor } from "@/lib/pace/plan";
import type { Dependency, Project, Stack, Transaction } from "@/lib/platform/db";
import { heldBy, type RuledRelease } from "@/lib/rules/held-by";
import { rulesOf, type StackRule } from "@/lib/rules/stack-rule";
import type { NewEvent } from "@/lib/scanning/compare";
import { deliveryKey } from "@/lib/scanning/delivery-key";
import { ruledProject } from "@/lib/sources";
import { groupBy } from "@/lib/utils/group-by";
import { loadListeners } from "./audience";
import { measureFrom } from "../dependencies/distance";

export type Heard = Pick<Dependency, "stackId" | "source" | "name" | "version" | "floating" | "since">;
type News = Pick<NewEvent, "kind" | "at" | "release" | "distTag">;

/** The part of a stack's rule that holds a release back. `runs` when the stack has that version or a later one. */
export function heldFromStack(
  rule: StackRule,
  project: Pick<Project, "source" | "name" | "hasReleases">,
  dependency: Heard,
  release: RuledRelease,
) {
  const { version, floating } = dependency;
  if (floating) return release.tag === version ? null : "imageTags";
  const from = version ? measureFrom(project, version) : null;
  if (from && !from.isAhead(release)) return "runs";
  return heldBy(rule, ruledProject(project), from ? { ...release, bump: from.bumpTo(release.tag) } : release);
}

function hears(rule: StackRule, project: Project, dependency: Heard, { kind, at, release, distTag }: News) {
  if (at < dependency.since || distTag) return false;
  if (!release) return kind !== "tagsAhead";
  return (kind === "rebuilt") === dependency.floating && !heldFromStack(rule, project, dependency, release);
}

/** When a stack is to hear of an event, given its dependencies on the project that are heard. Null for never. */
export function planInStack(
  stack: Pick<Stack, "rule" | "overrides" | "pace">,
  project: Project,
  dependencies: Heard[],
  event: News,
) {
  const ruleOf = rulesOf(stack);
  const listening = dependencies.find((dependency) => hears(ruleOf(dependency), project, dependency, event));
  if (!listening) return null;
  return planFor(
    stack.pace as Pace,
    coolingEnd(event.release ? event.at : null, ruleOf(listening).coolingDays),
  );
}

/** What the stacks that have a project are owed for its events. */
export async function owedToStacks(tx: Transaction, project: Project, events: (NewEvent & { id: number })[]) {
  const heard = await tx.$queryRaw<Heard[]>`
    SELECT "stackId", source, name, version, floating, since FROM "Dependency" WHERE "projectId" = ${project.id} AND heard`;
  if (heard.length === 0) return [];
  const byStack = groupBy(heard, ({ stackId }) => stackId);
  const listeners = await loadListeners(tx, [...byStack.keys()]);
  return events.flatMap((event) =>
    listeners.flatMap((listener) => {
      const { stackId, subscriptionId, channel, confirmedAt } = listener;
      const plan = confirmedAt <= event.at && planInStack(listener, project, byStack.get(stackId)!, event);
      const news = { id: event.id, key: deliveryKey(project, event), rule: {} };
      return plan ? { ...news, stackId, subscriptionId, channel, plan, dueAt: firstDue(channel) } : [];
    }),
  );
}
