// A workspace's feed has what its stacks would be told, each by its own rule and from the version that it runs.
import { heardIn, type Reader } from "@/lib/inbox/follows";
import { db } from "@/lib/platform/db";
import { rulesOf, type Override, type StackRule } from "@/lib/rules/stack-rule";
import { heldFromStack, type Heard } from "@/lib/stacks/news/owe-news";
import { groupBy } from "@/lib/utils/group-by";
import type { Candidate } from "./choose-releases";

export async function loadStackRules(reader: Reader) {
  const stacks = await db().stack.findMany({
    where: { id: { in: reader.stackIds } },
    select: { id: true, rule: true, overrides: true },
  });
  const ruleIn = new Map(stacks.map((stack) => [stack.id, rulesOf(stack)]));
  return {
    coolingDays: stacks
      .flatMap(({ rule, overrides }) => [
        rule as StackRule,
        ...(overrides as Override[]).map(({ rule }) => rule),
      ])
      .map(({ coolingDays = 0 }) => coolingDays),

    /** Returns a function from a release of these projects to the rules that let it through. */
    async passing(projectIds: number[]) {
      const heard = await db().$queryRaw<(Heard & { projectId: number })[]>`
        SELECT "stackId", "projectId", source, name, version, floating, since FROM ${heardIn(reader)}
          AND "projectId" = ANY(${projectIds}::int[])`;
      const byProject = groupBy(heard, ({ projectId }) => projectId);
      return (release: Candidate) =>
        (byProject.get(release.projectId) ?? []).flatMap((dependency) => {
          const rule = ruleIn.get(dependency.stackId)?.(dependency);
          return rule && !heldFromStack(rule, release, dependency, release) ? rule : [];
        });
    },
  };
}

export type StackRules = Awaited<ReturnType<typeof loadStackRules>>;
