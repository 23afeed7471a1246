import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { db } from "@/lib/platform/db";
import { lookUpProject } from "@/lib/projects/look-up-project";
import { previewRule, previewView } from "@/lib/projects/preview";
import { projectName } from "@/lib/projects/project-name";
import { ruleSchema } from "@/lib/rules/schema";

const SHOWN = 30;

export const previewRequest = z
  .object({
    subscriptionId: idSchema.optional(),
    project: projectName.optional().describe("In place of a subscription: a name or link."),
    rule: ruleSchema.default({}),
  })
  .meta({ example: { subscriptionId: 1, rule: { bump: "major" } } });

export const previewResult = z.object({
  preview: previewView
    .nullable()
    .describe("Null for a project that is gone or blocked, or when none is named."),
});

async function projectOf(workspaceId: number, id: number) {
  const subscription = await db().subscription.findFirst({
    where: { id, stackId: null, destination: { workspaceId }, status: { in: ["active", "paused"] } },
    include: { project: true },
  });
  if (!subscription) throw new AppError("not_found");
  return subscription.project;
}

/** What a rule would have made of a project's history. It changes nothing. With no project, it checks the rule. */
export async function previewFollowing(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { subscriptionId, project: name, rule } = validate(previewRequest, input);
  const project = subscriptionId
    ? await projectOf(workspaceId, subscriptionId)
    : name && (await lookUpProject(actor, name));
  const hidden = !project || project.health === "gone" || project.health === "blocked";
  return { preview: hidden ? null : await previewRule(project, rule, SHOWN) };
}
