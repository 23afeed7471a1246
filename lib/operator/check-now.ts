import { z } from "zod";
import { requireOperator } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { invalidField } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { db, sql } from "@/lib/platform/db";
import { projectName, rowKey } from "@/lib/projects/project-name";
import { makeDue } from "@/lib/scanning/make-due";
import { startScanning } from "@/lib/scheduling/start-work";

export const checkNowRequest = z
  .object({
    project: projectName.optional().describe("A followed project's name or link. Default: all."),
    projectId: idSchema.optional().describe("In its place, as the status gives it."),
  })
  .meta({ example: {} });

/** The checks are still made within the scans' share of the quota. */
export async function checkNow(actor: Actor, input: unknown) {
  requireOperator(actor);
  const { project, projectId } = validate(checkNowRequest, input);
  const which = projectId ? { id: projectId } : project && rowKey(project);
  const where = { ...which, dueAt: { not: null } };
  const one = which && (await db().project.findFirst({ where }));
  if (which && !one) throw invalidField("project", "Nobody here follows this project.");
  const projects = one ? 1 : await db().project.count({ where });
  await makeDue(one ? sql`id = ${one.id}` : undefined);
  startScanning();
  return { projects };
}
