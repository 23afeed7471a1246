import { z } from "zod";
import type { Plan } from "@/lib/pace/plan";
import { plannedWait } from "@/lib/pace/view-pace";
import { db, sql, type Sql } from "@/lib/platform/db";
import { holdView, readHolds, withoutOthers } from "./hold";
import { LOGGED_KINDS, mayRetry, STATUS_GROUPS } from "./ledger";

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
      (SELECT name FROM "Project" WHERE id = COALESCE(
        news."projectId", (SELECT "projectId" FROM "Subscription" WHERE id = delivery."subscriptionId"))) AS project,
      news.kind AS event, CASE WHEN "releaseId" IS NOT NULL THEN subject END AS tag, "releaseId", at AS "happenedAt",
      "createdAt" AS "queuedAt", attempts, "dueAt" AS "nextTryAt", "settledAt", "lastError" AS reason, "providerId",
      digest::text, "coolsUntil", "plannedAt", COALESCE(pace->>'timeZone', 'UTC') AS "timeZone", ${mayRetry} AS "canRetry"
    FROM delivery JOIN "Destination" destination ON destination.id = delivery."destinationId"
    LEFT JOIN LATERAL (SELECT * FROM "Event" WHERE id = delivery."eventId" LIMIT 1) news ON true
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
