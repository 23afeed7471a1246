import type { Actor } from "@/lib/accounts/actor";
import { db, type Project, type Release } from "@/lib/platform/db";
import { meterFor } from "@/lib/scanning/meter";
import { sourceOf } from "@/lib/sources";

/** What existed before a project was followed is stored without its notes. */
export const lacksNotes = ({ notes, bare }: Release, project: Project) =>
  notes === null && !bare && !!sourceOf(project).readNotes;

/** Stores releases' notes, if upstream gives them now. */
export async function fetchNotes(actor: Actor, project: Project, ...releases: Release[]) {
  const wanted = releases.map(({ tag }) => ({ name: project.name, tag }));
  const found = (await sourceOf(project).readNotes?.(wanted, meterFor(actor))) ?? [];
  for (const [index, data] of found.entries())
    if (data) await db().release.update({ where: { id: releases[index]!.id }, data });
}
