import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import type { Pace } from "@/lib/calendar/pace-schema";
import { holdView, readHolds, withoutOthers, type Hold } from "@/lib/delivery-log/hold";
import { newestIds, STATUS_GROUPS } from "@/lib/delivery-log/ledger";
import { paceFields, viewPace } from "@/lib/pace/view-pace";
import { db, sql } from "@/lib/platform/db";

/** Beside the inbox and the bots' channels. */
export const MAX_DESTINATIONS = 20;
const COUNT_UP_TO = 1000;

const problemView = holdView.extend({
  cause: z.enum([...holdView.shape.cause.options, "suppressed", "disabled", "failed"]),
});

export const destinationView = z.object({
  id: z.int(),
  channel: z
    .string()
    .describe("Such as `email`, `slack` or `telegram`, or `inbox` for the workspace's inbox."),
  target: z
    .string()
    .describe("An email address or a chat channel's id. For an address that is a secret, a hash."),
  label: z.string().describe("What people know it by, such as `#releases`."),
  installId: z.int().nullable().describe("The Slack workspace or Discord server that it is in."),
  own: z.boolean().describe("The address that the account signs in with."),
  state: z.enum(["verified", "waiting", "failing", "disabled"]),
  problem: problemView.nullable(),
  projects: z.int().describe(`How many go there, counted up to ${COUNT_UP_TO}.`),
  stacks: z.int().describe("How many stacks' news goes there."),
  ...paceFields,
});

export type DestinationView = z.output<typeof destinationView>;

interface Row extends Omit<DestinationView, "state" | "problem" | keyof typeof paceFields> {
  pace: Pace;
  verified: boolean;
  suppressedFor: string | null;
  disabledFor: string | null;
  lastFailure: string | null;
}

function problemOf({ verified, suppressedFor, disabledFor, lastFailure, target }: Row, hold: Hold | null) {
  // Until an address agrees, the workspace learns nothing of it.
  if (!verified) return hold;
  if (disabledFor) {
    const message = `${disabledFor} Once that is mended, send a test to turn it on again.`;
    return { cause: "disabled" as const, message, until: null };
  }
  if (suppressedFor) {
    const message = `Nothing is sent to this address. ${suppressedFor} The site's operator can lift this.`;
    return { cause: "suppressed" as const, message, until: null };
  }
  if (hold || !lastFailure) return hold;
  const message = `The last message did not get through. ${withoutOthers(lastFailure, target)}`;
  return { cause: "failed" as const, message, until: null };
}

export async function loadDestinations(workspaceId: number, id?: number): Promise<DestinationView[]> {
  const tried = newestIds({
    statuses: ["queued", ...STATUS_GROUPS.sent, ...STATUS_GROUPS.failed],
    limit: 1,
    where: sql`(status <> 'queued' OR attempts > 0 OR "plannedAt" IS NULL)`,
  });
  const [holdOn, rows] = await Promise.all([
    readHolds(),
    db().$queryRaw<Row[]>`
      SELECT id, channel, target, COALESCE(label, target) AS label, "installId", "disabledFor", pace, own, "verifiedAt" IS NOT NULL AS verified,
        (SELECT "suppressedFor" FROM "Address" WHERE id = "addressId" AND "suppressedAt" IS NOT NULL),
        (SELECT COALESCE("lastError", 'The provider gave no reason.') FROM "Delivery"
          WHERE id = (${tried}) AND status NOT IN ('sent', 'delivered', 'complained')
            AND (status <> 'queued' OR attempts > 0)) AS "lastFailure",
        (SELECT COUNT(*)::int FROM (
          SELECT FROM "Subscription" WHERE "destinationId" = destination.id AND status IN ('active', 'paused') AND "projectId" IS NOT NULL
          ORDER BY "projectId" LIMIT ${COUNT_UP_TO}) counted) AS projects,
        (SELECT COUNT(*)::int FROM "Subscription" WHERE "destinationId" = destination.id AND "projectId" IS NULL AND status = 'active') AS stacks
      FROM "Destination" destination WHERE "workspaceId" = ${workspaceId} AND ${id ? sql`id = ${id}` : sql`true`}
      ORDER BY channel = 'inbox' DESC, own DESC, id`,
  ]);
  return rows.map((row) => {
    const { id, channel, target, label, installId, own, projects, stacks, verified } = row;
    const problem = problemOf(row, holdOn({ channel, urgent: !verified }));
    const state = !verified ? "waiting" : row.disabledFor ? "disabled" : problem ? "failing" : "verified";
    return {
      id,
      channel,
      target,
      label,
      installId,
      own,
      state,
      problem,
      projects,
      stacks,
      ...viewPace(row.pace),
    };
  });
}

/** There are few enough for one page. */
export async function listDestinations(actor: Actor, workspaceId: number) {
  await requireMember(actor, workspaceId);
  return { items: await loadDestinations(workspaceId), next: null };
}
