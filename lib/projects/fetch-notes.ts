import type { Actor } from "@/lib/accounts/actor";
import { db, type Project, type Release } from "@/lib/platform/db";
import { meterFor } from "@/lib/scanning/meter";
import { sourceOf } from "@/lib/sources";

/** What existed before a project was followed is stored without its notes. */
export const lacksNotes = ({ notes, bare }: Release, project: Project) =>
  notes === null && !bare && !!sourceOf(project).readNotes;

/** Stores a release's notes, if upstream gives them now. */
export async function fetchNotes(actor: Actor, project: Project, { id, tag }: Release) {
  const [found] = (await sourceOf(project).readNotes?.([{ name: project.name, tag }], meterFor(actor))) ?? [];
  if (found) await db().release.update({ where: { id }, data: found });
}
