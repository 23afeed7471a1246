import { z } from "zod";
import { requireOperator } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db, sql } from "@/lib/platform/db";
import { projectName, rowKey } from "@/lib/projects/project-name";
import { makeDue } from "@/lib/scanning/make-due";
import { startScanning } from "@/lib/scheduling/start-work";

export const checkNowRequest = z
  .object({ project: projectName.optional().describe("A followed project's name or link. Default: all.") })
  .meta({ example: {} });

/** The checks are still made within the scans' share of the quota. */
export async function checkNow(actor: Actor, input: unknown) {
  requireOperator(actor);
  const { project } = validate(checkNowRequest, input);
  const named = project && rowKey(project);
  const projects = await db().project.count({ where: { ...named, dueAt: { not: null } } });
  if (named && !projects) throw invalidField("project", "Nobody here follows this project.");
  await makeDue(named && sql`source = ${named.source} AND key = ${named.key}`);
  startScanning();
  return { projects };
}
