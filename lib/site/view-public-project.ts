import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { viewProject } from "@/lib/projects/view-project";
import { findSource } from "@/lib/sources";
import { requirePublicProject } from "./public-subscribing";

/** A stranger sees only what they could follow, and is refused alike whether or not it is known here. */
export async function viewPublicProject(actor: Actor, sourceId: string, name: string, query: unknown) {
  const source = findSource(sourceId);
  if (!source) throw new AppError("not_found");
  await requirePublicProject(actor, { source, name });
  return viewProject(sourceId, name, query);
}
