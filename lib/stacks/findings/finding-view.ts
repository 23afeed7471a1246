import { z } from "zod";
import type { FindingDetail } from "@/lib/channels/content";
import { SEVERITIES } from "@/lib/channels/content";
import { db } from "@/lib/platform/db";
import { packageOf } from "../dependencies/identity";

export const findingStatus = z.enum(["open", "dismissed", "resolved"]);
export const findingKind = z.enum([
  "advisory",
  "withdrawn",
  "deprecated",
  "licence",
  "installScript",
  "provenance",
]);
export const severitySchema = z.enum(SEVERITIES);

const detail: z.ZodType<FindingDetail> = z.union([
  z.object({
    kind: z.literal("advisory"),
    id: z.string(),
    aliases: z.array(z.string()),
    severity: severitySchema,
    summary: z.string(),
    url: z.string(),
    fixedIn: z.string().nullable(),
  }),
  z.object({ kind: z.literal("withdrawn") }),
  z.object({ kind: z.literal("deprecated"), message: z.string() }),
  z.object({ kind: z.literal("licence"), version: z.string(), from: z.string(), to: z.string() }),
  z.object({ kind: z.enum(["installScript", "provenance"]), version: z.string() }),
]);

export const findingView = z.object({
  id: z.int(),
  status: findingStatus,
  source: z.string(),
  key: z.string(),
  name: z.string(),
  direct: z.boolean().describe("Whether a version that it concerns is a direct dependency."),
  runs: z.array(z.object({ version: z.string(), range: z.string().nullable() })),
  detail,
  createdAt: z.iso.datetime(),
  resolvedAt: z.iso.datetime().nullable(),
  dismissal: z
    .object({
      at: z.iso.datetime(),
      reason: z.string(),
      by: z.string().nullable().describe("A name or an address. Null once that account is deleted."),
    })
    .nullable(),
});

export type FindingView = z.output<typeof findingView>;

/** In the order given. */
export async function viewFindings(stackId: number, ids: number[]): Promise<FindingView[]> {
  const findings = await db().finding.findMany({
    where: { stackId, id: { in: ids } },
    include: { dismissedBy: true },
  });
  const direct = await db().dependency.findMany({
    where: { stackId, direct: true, OR: findings.map(({ source, key }) => ({ source, key })) },
  });
  return findings
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .map(({ id, source, key, name, versions, ranges, resolvedAt, dismissedAt, dismissedBy, ...finding }) => ({
      id,
      source,
      key,
      name,
      status: resolvedAt ? "resolved" : dismissedAt ? "dismissed" : "open",
      direct: direct.some(
        (run) => packageOf(run) === packageOf({ source, key }) && versions.includes(run.version),
      ),
      runs: versions.map((version, index) => ({ version, range: ranges[index] || null })),
      detail: finding.detail as FindingDetail,
      createdAt: finding.createdAt.toISOString(),
      resolvedAt: resolvedAt?.toISOString() ?? null,
      dismissal: dismissedAt && {
        at: dismissedAt.toISOString(),
        reason: finding.dismissedFor ?? "",
        by: dismissedBy && (dismissedBy.name || dismissedBy.email || "The operator"),
      },
    }));
}
