import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { db } from "@/lib/platform/db";
import type { ProjectName } from "@/lib/projects/look-up-project";
import { rowKey } from "@/lib/projects/project-name";
import { viewProject } from "@/lib/projects/view-project";
import { findSource } from "@/lib/sources";
import { requirePublicProject } from "./public-subscribing";

async function follows(actor: Actor, named: ProjectName) {
  if (actor.kind !== "user") return false;
  const workspace = { id: actor.key?.workspaceId, members: { some: { userId: actor.userId } } };
  const project = rowKey(named);
  return !!(
    (await db().subscription.findFirst({
      where: { project, status: { in: ["active", "paused"] }, destination: { workspace } },
    })) ?? (await db().dependency.findFirst({ where: { project, stack: { workspace } } }))
  );
}

/** A stranger sees only what they could follow, and is refused alike whether or not it is known here. */
export async function viewPublicProject(actor: Actor, sourceId: string, given: string, query: unknown) {
  const source = findSource(sourceId);
  if (!source) throw new AppError("not_found");
  const name = source.parseName(`${source.id}:${given}`);
  if (!name || !source.isUnlisted?.(name)) await requirePublicProject(actor, { source, name: name ?? given });
  else if (actor.kind !== "operator" && !(await follows(actor, { source, name })))
    throw new AppError("not_found");
  return viewProject(sourceId, given, query);
}
