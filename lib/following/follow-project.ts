import type { Actor } from "@/lib/accounts/actor";
import { db, type Destination, type Project } from "@/lib/platform/db";
import { takeBaseline } from "@/lib/projects/take-baseline";
import type { Rule } from "@/lib/rules/schema";
import { addSubscriptions } from "./add-subscriptions";

/** For the dashboard and the bots, which have each checked that the actor may use the destination. */
export async function followProject(
  actor: Actor,
  project: Project,
  destination: Destination,
  rule: Rule,
  byName: boolean,
) {
  const start = await takeBaseline(actor, project, rule);
  const outcomes = await db().$transaction((tx) =>
    addSubscriptions(tx, { destination, projectIds: [project.id], rule, start, byName }),
  );
  return outcomes.get(project.id)!;
}
