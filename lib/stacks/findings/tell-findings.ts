import type { Pace } from "@/lib/calendar/pace-schema";
import type { FindingDetail } from "@/lib/channels/content";
import { firstDue, planFor } from "@/lib/pace/plan";
import { now } from "@/lib/platform/clock";
import type { Finding, Transaction } from "@/lib/platform/db";
import { addProjects } from "@/lib/projects/identity";
import { rulesOf, type StackRule } from "@/lib/rules/stack-rule";
import { groupBy } from "@/lib/versions";
import { loadListeners, queueForStacks, type Owed } from "../audience";

/** `summary` is for what a stack had when it was imported, which goes at once as one message. */
export type Telling = "silent" | "summary" | "news";

export const isPressing = ({ severity }: Pick<Finding, "severity">) =>
  severity === "high" || severity === "critical" || severity === "malware";

export const isAsked = (rule: StackRule, { kind }: Pick<Finding, "kind">) =>
  !rule.securityOnly || (kind !== "licence" && kind !== "deprecated");

export const findingKey = (findingId: number) => `finding:${findingId}`;

/** Returns their events' ids by finding. A package that is on no registry, as malware often is, still gets a project. */
async function recordEvents(tx: Transaction, findings: Finding[]) {
  const unlisted = findings.flatMap(({ source, key, name, detail }) => {
    const said = detail as FindingDetail;
    return said.kind === "advisory" ? { source, key, name, url: said.url } : [];
  });
  await addProjects(
    tx,
    unlisted.sort((a, b) => (a.source + a.key < b.source + b.key ? -1 : 1)),
  );
  const ids = findings.map(({ id }) => id);
  await tx.$executeRaw`
    INSERT INTO "Event" ("projectId", kind, subject, episode, at, "findingId")
    SELECT COALESCE(
      (SELECT MIN("projectId") FROM "Dependency" WHERE ("stackId", source, key) = (finding."stackId", finding.source, finding.key)),
      (SELECT id FROM "Project" WHERE (source, key) = (finding.source, finding.key))), 'finding', subject, id::text, ${now()}, id
    FROM "Finding" finding
    WHERE id = ANY(${ids}::int[]) AND NOT EXISTS (SELECT FROM "Event" WHERE "findingId" = finding.id)`;
  const events = await tx.$queryRaw<{ id: number; findingId: number }[]>`
    SELECT id, "findingId" FROM "Event" WHERE "findingId" = ANY(${ids}::int[])`;
  return new Map(events.map(({ id, findingId }) => [findingId, id]));
}

/** Owes findings to their stacks' destinations, but for those that have had them. Returns how many deliveries that made. */
export async function tellFindings(tx: Transaction, findings: Finding[], telling: Telling) {
  if (findings.length === 0 || telling === "silent") return 0;
  const byStack = groupBy(findings, ({ stackId }) => stackId);
  const listeners = await loadListeners(tx, [...byStack.keys()]);
  if (listeners.length === 0) return 0;
  const eventIds = await recordEvents(tx, findings);

  const owed = listeners.flatMap((listener) => {
    const { subscriptionId, stackId, channel, pace } = listener;
    const ruleOf = rulesOf(listener);
    const dueAt = firstDue(channel);
    const atOnce = { digest: telling === "summary" ? telling : null, coolsUntil: null, plannedAt: null };
    const asked = byStack.get(stackId)!.filter((finding) => isAsked(ruleOf(finding), finding));
    return asked.map((finding): Owed => {
      const pressing = telling === "summary" || isPressing(finding);
      const plan = pressing ? atOnce : planFor(pace as Pace, null);
      return {
        id: eventIds.get(finding.id)!,
        key: findingKey(finding.id),
        subscriptionId,
        dueAt,
        plan,
        pressing,
      };
    });
  });
  return queueForStacks(tx, owed);
}
