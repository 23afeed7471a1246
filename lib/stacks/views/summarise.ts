import { z } from "zod";
import { db, type Dependency, type Stack } from "@/lib/platform/db";
import {
  GRAVITY,
  gravitySchema,
  IS_OPEN,
  STANDING,
  standingSchema,
  type Gravity,
  type Standing,
} from "./measures";
import { notCheckedSchema, whyNotChecked, type NotChecked } from "./not-checked";

export const summarySchema = z.object({
  total: z.int().describe("A package counts once for each version that is run."),
  direct: z.int(),
  waiting: z.int().describe("Those still to be looked up in their registries."),
  sources: z.array(z.string()),
  standing: z.record(standingSchema, z.int()),
  findings: z.record(gravitySchema, z.int()).describe("The open ones."),
  checked: z.int().describe("The dependencies that have been checked for advisories."),
  notChecked: z.record(notCheckedSchema, z.int()),
});

export type Summary = z.output<typeof summarySchema>;

/** Dependencies that are alike in all that a summary counts. */
type Alike = Pick<Dependency, "source" | "direct" | "lookUp"> & {
  standing: Standing;
  why: NotChecked | null;
  count: number;
};

const zeros = <Key extends string>(keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;

export async function summarise(stack: Stack): Promise<Summary> {
  const [groups, findings] = await Promise.all([
    db().$queryRaw<Alike[]>`
      SELECT source, direct, "lookUp", ${STANDING} AS standing, ${whyNotChecked(stack)} AS why, COUNT(*)::int
      FROM "Dependency" dependency WHERE "stackId" = ${stack.id} GROUP BY source, direct, "lookUp", standing, why`,
    db().$queryRaw<{ gravity: Gravity; count: number }[]>`
      SELECT ${GRAVITY} AS gravity, COUNT(*)::int FROM "Finding" WHERE "stackId" = ${stack.id} AND ${IS_OPEN} GROUP BY severity`,
  ]);
  const summary = {
    ...zeros(["total", "direct", "waiting", "checked"]),
    sources: [...new Set(groups.map(({ source }) => source))].sort(),
    standing: zeros(standingSchema.options),
    findings: zeros(gravitySchema.options),
    notChecked: zeros(notCheckedSchema.options),
  };
  for (const { gravity, count } of findings) summary.findings[gravity] = count;
  for (const { count, standing, why, direct, lookUp } of groups) {
    summary.total += count;
    summary.standing[standing] += count;
    if (direct) summary.direct += count;
    if (lookUp === "waiting") summary.waiting += count;
    if (why) summary.notChecked[why] += count;
    else summary.checked += count;
  }
  return summary;
}
