import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { invalidField } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { db, raw, sql, type Destination, type Project } from "@/lib/platform/db";
import { pageOf, paging, toPage } from "@/lib/platform/paging";
import { describeRule } from "@/lib/rules/describe";
import { ruleSchema, type Rule } from "@/lib/rules/schema";
import { labelOf } from "./choose-destination";
import type { Delays } from "./delays";
import { conditionsOf, filterSchema, healthSchema, type Conditions } from "./filter";

export const followingQuery = z.object({
  ...filterSchema.shape,
  sort: z
    .enum(["added", "name", "released"])
    .default("added")
    .describe("`added` and `released` put the newest first."),
  ...paging,
});

const subscriptionView = z.object({
  id: z.int(),
  status: z.enum(["active", "paused"]),
  project: z.object({ id: z.int(), source: z.string(), name: z.string(), url: z.string() }),
  destination: z.object({ id: z.int(), label: z.string() }),
  rule: ruleSchema.in,
  ruleInWords: z.array(z.string()),
  health: healthSchema,
  failingSince: z.iso.datetime().nullable(),
  delayedUntil: z.iso.datetime().nullable().describe("While its health is `delayed`."),
  checkedAt: z.iso.datetime().nullable(),
  lastRelease: z.string().nullable().describe("The newest tag or, where none has a date, the highest."),
  lastReleaseAt: z.iso.datetime().nullable(),
});

export type SubscriptionView = z.output<typeof subscriptionView>;

export const followingPage = pageOf(subscriptionView).extend({
  total: z.int().describe("All that match, on every page."),
});

const integer = /^-?\d{1,15}$/;
/** Each order is by a key and then by id, and `fits` is what the key looks like in a cursor. */
const ORDERS = {
  added: { key: "subscription.id", type: "bigint", fits: integer, descending: true },
  name: {
    key: `COALESCE(lower(project.title), project.key) COLLATE "C"`,
    type: "text",
    fits: /^[^\0]+$/,
    descending: false,
  },
  released: {
    key: `COALESCE(date_part('epoch', project."lastReleaseAt"), 0)::bigint`,
    type: "bigint",
    fits: integer,
    descending: true,
  },
};

function following({ key, type, fits, descending }: (typeof ORDERS)["added"], after?: string) {
  if (!after) return sql`true`;
  const [, givenId, value = ""] = /^(\d+):(.*)$/.exec(after) ?? [];
  const id = idSchema.safeParse(givenId).data;
  if (!id || !fits.test(value)) throw invalidField("after", "Use the `next` of the page before.");
  return sql`(${raw(key)}, subscription.id) ${raw(descending ? "<" : ">")} (${value}::${raw(type)}, ${id}::int)`;
}

type Row = Pick<SubscriptionView, "id" | "status" | "health" | "lastRelease"> &
  Pick<Project, "source" | "host" | "name" | "url" | "failingSince" | "checkedAt" | "lastReleaseAt"> &
  Pick<Destination, "channel" | "target" | "label"> & {
    projectId: number;
    destinationId: number;
    rule: Rule;
    position: string | number | bigint;
  };

function viewOf(row: Row, delays: Delays): SubscriptionView {
  const { id, status, source, name, url, rule, health } = row;
  const hidden = health === "gone" || health === "blocked";
  return {
    id,
    status,
    project: { id: row.projectId, source, name, url },
    rule,
    ruleInWords: describeRule(rule, source),
    health,
    destination: { id: row.destinationId, label: labelOf(row) },
    failingSince: row.failingSince?.toISOString() ?? null,
    delayedUntil: health === "delayed" ? delays.get(`${source}:${row.host}`)!.toISOString() : null,
    checkedAt: row.checkedAt?.toISOString() ?? null,
    lastRelease: hidden ? null : row.lastRelease,
    lastReleaseAt: hidden ? null : (row.lastReleaseAt?.toISOString() ?? null),
  };
}

/** The ids, given as values, and `OFFSET 0` keep the planner from scanning other workspaces' rows. */
async function countMatching(where: Conditions) {
  const own = await db().$queryRaw<{ id: number }[]>`
    SELECT id FROM "Destination" destination WHERE ${where.destination}`;
  const project = sql`, LATERAL (SELECT * FROM "Project" WHERE id = "projectId" OFFSET 0) project`;
  const [row] = await db().$queryRaw<{ count: number }[]>`
    SELECT COUNT(*)::int FROM "Subscription" subscription ${where.needsProject ? project : sql``}
    WHERE "destinationId" = ANY(${own.map(({ id }) => id)}::int[]) AND "projectId" IS NOT NULL AND ${where.subscription}`;
  return row!.count;
}

/** A workspace's active and paused subscriptions. */
export async function listFollowing(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { sort, limit, after, ...filter } = validate(followingQuery, input);
  const where = await conditionsOf(workspaceId, filter);
  const order = ORDERS[sort];
  const direction = raw(order.descending ? "DESC" : "ASC");
  // A page from each destination, so that the usual order reads no more than that from an index.
  const page = db().$queryRaw<Row[]>`
    SELECT page.*, destination.channel, destination.target, destination.label, COALESCE((
      SELECT tag FROM "Release" WHERE "projectId" = page."projectId" AND COALESCE("publishedAt", 'epoch') = page."lastReleaseAt"
      ORDER BY tag = page."latestTag" DESC LIMIT 1
    ), "latestTag") AS "lastRelease"
    FROM "Destination" destination, LATERAL (
      SELECT subscription.id, status::text, rule, "projectId", "destinationId", source, host, COALESCE(title, name) AS name, url, "failingSince", "checkedAt",
        "latestTag", "lastReleaseAt", ${where.health} AS health, ${raw(order.key)} AS position
      FROM "Subscription" subscription JOIN "Project" project ON project.id = "projectId"
      WHERE "destinationId" = destination.id AND ${where.subscription} AND ${following(order, after)}
      ORDER BY position ${direction}, subscription.id ${direction} LIMIT ${limit + 1}
    ) page
    WHERE ${where.destination} ORDER BY position ${direction}, page.id ${direction} LIMIT ${limit + 1}`;
  const [rows, total] = await Promise.all([page, countMatching(where)]);
  const { items, next } = toPage(rows, limit, ({ id, position }) => `${id}:${position}`);
  return { items: items.map((row) => viewOf(row, where.delays)), next, total };
}
