import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { db, sql } from "@/lib/platform/db";
import { pageOf, paging, toPage } from "@/lib/platform/paging";
import { requireStack } from "../find-stack";
import { findingKind, findingStatus, findingView, severitySchema, viewFindings } from "./finding-view";

export const findingsQuery = z.object({
  ...paging,
  after: z
    .string()
    .regex(/^\d-\d{1,10}$/, "Use the `next` of the page before.")
    .optional()
    .describe("The `next` of the page before."),
  status: findingStatus.optional().describe("Default: open, or any with `findingId`."),
  kind: findingKind.optional(),
  severity: severitySchema.optional(),
  package: z
    .string()
    .regex(/^\w+:\P{Cc}{1,500}$/u, "Use a source and a key, such as npm:lodash.")
    .optional(),
  findingId: idSchema.optional(),
});

export const findingsPage = pageOf(findingView).extend({
  counts: z.record(findingStatus, z.int()).describe("Of what fits the other filters."),
});

export type FindingsPage = z.output<typeof findingsPage>;

const STATUS = sql`CASE WHEN "resolvedAt" IS NOT NULL THEN 'resolved' WHEN "dismissedAt" IS NOT NULL THEN 'dismissed' ELSE 'open' END`;
/** What is no advisory has no severity, and comes last. */
const GRAVITY = sql`COALESCE(array_position(enum_range(NULL::"Severity"), severity), 0)`;
const ANY = sql`true`;

/** A stack's findings: the gravest first, and among equals the newest. */
export async function listFindings(
  actor: Actor,
  workspaceId: number,
  stackId: number,
  input: unknown,
): Promise<FindingsPage> {
  await requireStack(actor, workspaceId, stackId);
  const { limit, after, kind, severity, findingId, ...query } = validate(findingsQuery, input);
  if (findingId && !(await db().finding.count({ where: { id: findingId, stackId } })))
    throw new AppError("not_found");

  const status = query.status ?? (findingId ? null : "open");
  const [gravity, lastId] = after?.split("-") ?? [];
  const fitting = sql`"Finding" WHERE "stackId" = ${stackId}
    AND ${findingId ? sql`id = ${findingId}` : ANY}
    AND ${kind ? sql`kind::text = ${kind}` : ANY}
    AND ${severity ? sql`severity::text = ${severity}` : ANY}
    AND ${query.package ? sql`source || ':' || key = ${query.package}` : ANY}`;
  const [rows, counted] = await Promise.all([
    db().$queryRaw<{ id: number; gravity: number }[]>`
      SELECT id, ${GRAVITY} AS gravity FROM ${fitting} AND ${status ? sql`${STATUS} = ${status}` : ANY}
        AND ${after ? sql`(${GRAVITY}, id) < (${gravity}::int, ${lastId}::bigint)` : ANY}
      ORDER BY gravity DESC, id DESC LIMIT ${limit + 1}`,
    db().$queryRaw<{ status: string; count: number }[]>`
      SELECT ${STATUS} AS status, COUNT(*)::int AS count FROM ${fitting} GROUP BY 1`,
  ]);

  const { items, next } = toPage(rows, limit, (row) => `${row.gravity}-${row.id}`);
  const ids = items.map(({ id }) => id);
  const counts = Object.fromEntries(counted.map((row) => [row.status, row.count]));
  return {
    items: await viewFindings(stackId, ids),
    next,
    counts: { open: 0, dismissed: 0, resolved: 0, ...counts },
  };
}
