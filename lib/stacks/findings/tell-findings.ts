import type { Pace } from "@/lib/calendar/pace-schema";
import type { FindingDetail } from "@/lib/channels/content";
import { firstDue, planFor } from "@/lib/pace/plan";
import { now } from "@/lib/platform/clock";
import type { Finding, Transaction } from "@/lib/platform/db";
import { addProjects } from "@/lib/projects/identity";
import { rulesOf, type StackRule } from "@/lib/rules/stack-rule";
import { groupBy } from "@/lib/utils/group-by";
import { loadListeners, queueForStacks, type Owed } from "../news/audience";
import { FINDING_KEY } from "./waiting";

/** `summary` is for what a stack had when it was imported, or a destination has missed. It goes at once as one message. */
export type Telling = "silent" | "summary" | "news";

export const PRESSING: Finding["severity"][] = ["high", "critical", "malware"];

export const isPressing = ({ severity }: Pick<Finding, "severity">) => PRESSING.includes(severity);

export const isAsked = (rule: StackRule, { kind }: Pick<Finding, "kind">) =>
  !rule.securityOnly || (kind !== "licence" && kind !== "deprecated");

type Recorded = { id: number; findingId: number };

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
  const had = await tx.$queryRaw<Recorded[]>`
    SELECT id, "findingId" FROM "Event" WHERE "findingId" = ANY(${findings.map(({ id }) => id)}::int[])`;
  const known = new Set(had.map(({ findingId }) => findingId));
  const ids = findings.flatMap(({ id }) => (known.has(id) ? [] : id));
  const added = await tx.$queryRaw<Recorded[]>`
    INSERT INTO "Event" ("projectId", kind, subject, episode, at, "findingId")
    SELECT COALESCE(
      (SELECT MIN("projectId") FROM (
        SELECT "projectId" FROM "Dependency" WHERE ("stackId", source, key) = (finding."stackId", finding.source, finding.key) OFFSET 0) run),
      (SELECT id FROM "Project" WHERE (source, key) = (finding.source, finding.key))), 'finding', subject, id::text, ${now()}, id
    FROM "Finding" finding WHERE id = ANY(${ids}::int[]) RETURNING id, "findingId"`;
  return new Map([...had, ...added].map(({ id, findingId }) => [findingId, id]));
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
        key: FINDING_KEY + finding.id,
        subscriptionId,
        dueAt,
        plan,
        pressing,
      };
    });
  });
  return queueForStacks(tx, owed);
}
