import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { db } from "@/lib/platform/db";
import type { ProjectName } from "@/lib/projects/look-up-project";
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

export const isListed = (listed: { source: string; key: string }[], { source, name }: ProjectName) =>
  listed.some((project) => project.source === source.id && project.key === source.keyOf(name));

/** Goes before any look-up, so that a name which is not listed costs no request upstream. */
export async function requirePublicProject(actor: Actor, project: ProjectName) {
  const listed = actor.kind === "visitor" && (await publicProjects());
  if (!listed) return;
  if (listed.length === 0) throw new AppError("subscribing_off");
  if (!isListed(listed, project)) throw new AppError("not_listed");
}
