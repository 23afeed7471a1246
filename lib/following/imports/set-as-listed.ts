import { isDeepStrictEqual } from "node:util";
import type { Destination, Transaction } from "@/lib/platform/db";
import type { Start } from "@/lib/projects/following";
import type { Rule } from "@/lib/rules/schema";
import { toProject } from "@/lib/subscriptions/subject";
import { changeRule, pause, resume, type Chosen } from "../changes";

export interface Listed {
  projectId: number;
  rule: Rule;
  paused?: boolean;
}

/** Gives subscriptions, whose projects are locked, their own rule and state. Returns the projects of those it changed. */
export async function setAsListed(
  tx: Transaction,
  { id, target }: Destination,
  entries: Listed[],
  start: Start,
) {
  const wanted = new Map(entries.map((entry) => [entry.projectId, entry]));
  const rows = await tx.subscription.findMany({
    where: { destinationId: id, projectId: { in: [...wanted.keys()] }, status: { in: ["active", "paused"] } },
  });
  const byRule = new Map<string, Chosen[]>();
  const toggled: Chosen[] = [];
  for (const row of rows.map(toProject)) {
    const { rule, paused = false } = wanted.get(row.projectId)!;
    const key = JSON.stringify(rule);
    if (!isDeepStrictEqual(row.rule, rule)) byRule.set(key, [...(byRule.get(key) ?? []), { ...row, target }]);
    if (paused !== (row.status === "paused")) toggled.push({ ...row, target });
  }
  for (const [rule, chosen] of byRule) await changeRule(tx, chosen, JSON.parse(rule));
  if (toggled.length) {
    await pause(tx, toggled);
    await resume(tx, toggled, start);
  }
  return new Set([...byRule.values(), toggled].flat().map(({ projectId }) => projectId));
}
