import { z } from "zod";
import { findDestination } from "@/lib/destinations/find-destination";
import { idSchema } from "@/lib/errors/validate";
import { sql } from "@/lib/platform/db";
import { searchText } from "@/lib/platform/search-text";
import { readDelays, type Delays } from "./delays";

export const healthSchema = z.enum([
  "ok",
  "failing",
  "gone",
  "blocked",
  "delayed",
  "archived",
  "tagsAhead",
  "unchecked",
]);

/** The one thing most worth knowing about how `project` is watched. */
const healthOf = (delays: Delays) => sql`CASE
  WHEN project.health <> 'ok' THEN project.health::text
  WHEN project.source || ':' || project.host = ANY(${[...delays.keys()]}::text[]) THEN 'delayed'
  WHEN project."checkedAt" IS NULL OR (project."followedSince" IS NOT NULL AND NOT project.baselined) THEN 'unchecked'
  WHEN project.archived THEN 'archived'
  WHEN project."tagAhead" IS NOT NULL THEN 'tagsAhead'
  ELSE 'ok' END`;

export const filterSchema = z.strictObject({
  q: searchText.unwrap().optional().describe("Part of a project's name."),
  health: healthSchema.optional(),
  status: z.enum(["active", "paused"]).optional(),
  destinationId: idSchema.optional(),
});

type Filter = z.output<typeof filterSchema>;

/** Conditions on `destination`, and on `subscription` with its `project`, and what they take its health to be. */
export async function conditionsOf(workspaceId: number, { q, health, status, destinationId }: Filter) {
  if (destinationId) await findDestination(workspaceId, destinationId);
  const [all, delays] = [sql`true`, await readDelays()];
  return {
    delays,
    health: healthOf(delays),
    needsProject: !!(q || health),
    destination: sql`destination."workspaceId" = ${workspaceId} AND ${destinationId ? sql`destination.id = ${destinationId}` : all}`,
    subscription: sql`${status ? sql`subscription.status = ${status}::"SubscriptionStatus"` : sql`subscription.status IN ('active', 'paused')`}
      AND ${q ? sql`(strpos(project.key, ${q}) > 0 OR strpos(lower(project.title), ${q}) > 0)` : all}
      AND ${health ? sql`${healthOf(delays)} = ${health}` : all}`,
  };
}

export type Conditions = Awaited<ReturnType<typeof conditionsOf>>;
