import type { Actor } from "@/lib/accounts/actor";
import { AppError, invalidField } from "@/lib/errors";
import { db } from "@/lib/platform/db";
import type { ProjectName } from "@/lib/projects/look-up-project";
import { findNamed } from "@/lib/projects/project-name";
import { siteSettings } from "./settings";

export const loadListed = (ids: number[]) =>
  db().project.findMany({
    where: { id: { in: ids } },
    select: { id: true, source: true, key: true, name: true },
    orderBy: { key: "asc" },
  });

/** The projects that someone without an account or a key may follow. Null when that is any. */
export async function publicProjects() {
  const { publicSubscribing, listedProjects } = await siteSettings();
  if (publicSubscribing === "open") return null;
  return publicSubscribing === "listed" ? loadListed(listedProjects) : [];
}

/** For a place that shows a project to everyone. */
export function requireListable({ source, name }: ProjectName, field: string) {
  if (source.isUnlisted?.(name))
    throw invalidField(field, "Feeds and projects on other hosts cannot be shown to the public.");
}

/** Goes before any look-up, so that a name which is not listed costs no request upstream. */
export async function requirePublicProject(actor: Actor, project: ProjectName) {
  if (actor.kind !== "operator" && project.source.isUnlisted?.(project.name))
    throw new AppError("needs_account");
  const listed = actor.kind === "visitor" && (await publicProjects());
  if (!listed) return;
  if (listed.length === 0) throw new AppError("subscribing_off");
  if (!findNamed(listed, project)) throw new AppError("not_listed");
}
