import { z } from "zod";
import type { Plan } from "@/lib/pace/plan";
import { plannedWait } from "@/lib/pace/view-pace";
import { db, sql, type Sql } from "@/lib/platform/db";
import { FINDING_KEY } from "@/lib/stacks/findings/waiting";
import { holdView, readHolds, withoutOthers } from "./hold";
import { LOGGED_KINDS, mayRetry, STATUS_GROUPS } from "./ledger";

export const stackName = z.object({ id: z.int(), name: z.string() });

const time = z.iso.datetime();

export const deliveryView = z.object({
  id: z.int(),
  kind: z.enum(LOGGED_KINDS),
  status: z.enum(Object.values(STATUS_GROUPS).flat()).describe("`sealed` is on its way to the provider."),
  destinationId: z.int(),
  target: z.string().describe("Its address, or a chat channel's name."),
  project: z.string().nullable(),
  event: z.string().nullable().describe("What happened upstream, such as `released` or `moved`."),
  tag: z.string().nullable(),
  releaseId: z.int().nullable(),
  stack: stackName.nullable().describe("The stack that it was owed through."),
  finding: z
    .object({
      id: z.int(),
      kind: z.string(),
      subject: z.string().describe("An advisory's id, or a version."),
    })
    .nullable()
    .describe("For the event `finding`, while that is kept."),
  happenedAt: time.nullable(),
  queuedAt: time,
  attempts: z.int(),
  nextTryAt: time.nullable(),
  hold: holdView
    .extend({ cause: z.enum([...holdView.shape.cause.options, "pace"]) })
    .nullable()
    .describe("Why it waits, beyond its turn. `pace` is a digest, quiet hours or a cooling-off."),
  settledAt: time.nullable(),
  reason: z.string().nullable().describe("The provider's last answer, or why it was cancelled."),
  providerId: z.string().nullable(),
  canRetry: z.boolean(),
});

export type DeliveryView = z.output<typeof deliveryView>;

type Times = { queuedAt: Date } & Record<"happenedAt" | "nextTryAt" | "settledAt", Date | null>;
type Row = Omit<DeliveryView, "hold" | keyof Times> &
  Times &
  Plan & { channel: string; urgent: boolean; timeZone: string };

/** Those of a workspace's deliveries whose ids a query selects, newest first. */
export async function loadDeliveries(workspaceId: number, ids: Sql): Promise<DeliveryView[]> {
  const rows = await db().$queryRaw<Row[]>`
    WITH delivery AS MATERIALIZED (SELECT * FROM "Delivery" WHERE id = ANY(ARRAY(${ids})))
    SELECT delivery.id::float8, delivery.kind, delivery.status, delivery."destinationId", COALESCE(label, target) AS target, delivery.channel, urgent,
      (SELECT COALESCE(title, name) FROM "Project" WHERE id = COALESCE(news."projectId", owed."projectId")) AS project, owed.stack,
      (SELECT json_build_object('id', id, 'kind', kind, 'subject', subject) FROM "Finding" WHERE id = news."findingId") AS finding,
      CASE WHEN starts_with(key, ${FINDING_KEY}) THEN 'finding' ELSE news.kind END AS event,
      CASE WHEN "releaseId" IS NOT NULL THEN subject END AS tag, "releaseId", at AS "happenedAt",
      "createdAt" AS "queuedAt", attempts, "dueAt" AS "nextTryAt", "settledAt", "lastError" AS reason, "providerId",
      digest::text, "coolsUntil", "plannedAt", ${mayRetry} AS "canRetry",
      COALESCE((CASE WHEN digest = 'quiet' THEN destination.pace ELSE COALESCE(owed.pace, destination.pace) END)->>'timeZone', 'UTC') AS "timeZone"
    FROM delivery JOIN "Destination" destination ON destination.id = delivery."destinationId"
    LEFT JOIN LATERAL (SELECT * FROM "Event" WHERE id = delivery."eventId" LIMIT 1) news ON true
    LEFT JOIN LATERAL (
      SELECT "projectId", stack.pace, CASE WHEN stack.id IS NOT NULL THEN json_build_object('id', stack.id, 'name', name) END AS stack
      FROM "Subscription" subscription LEFT JOIN "Stack" stack ON stack.id = "stackId" WHERE subscription.id = delivery."subscriptionId" LIMIT 1
    ) owed ON true
    WHERE delivery."workspaceId" = ${workspaceId} AND delivery.kind = ANY(${LOGGED_KINDS}::"DeliveryKind"[])
    ORDER BY delivery.id DESC`;
  const holdOn = rows.some(({ settledAt }) => !settledAt) ? await readHolds() : () => null;
  return rows.map(({ channel, urgent, digest, coolsUntil, plannedAt, timeZone, ...row }) => ({
    ...row,
    happenedAt: row.happenedAt?.toISOString() ?? null,
    queuedAt: row.queuedAt.toISOString(),
    nextTryAt: row.nextTryAt?.toISOString() ?? null,
    settledAt: row.settledAt?.toISOString() ?? null,
    hold: row.settledAt
      ? null
      : (plannedWait({ digest, coolsUntil, plannedAt }, timeZone) ?? holdOn({ channel, urgent })),
    reason: row.reason && withoutOthers(row.reason, row.target),
  }));
}

export const loadDelivery = async (workspaceId: number, id: number | bigint) =>
  (await loadDeliveries(workspaceId, sql`SELECT ${id}::bigint`)).at(0);
