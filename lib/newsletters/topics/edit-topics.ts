import { randomInt } from "node:crypto";
import { z } from "zod";
import { requireMember, requireOperator } from "@/lib/accounts/access";
import { isOperator, type Actor } from "@/lib/accounts/actor";
import { nameSchema } from "@/lib/accounts/name";
import { AppError, invalidField, isAppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { lookUpProject, type ProjectName } from "@/lib/projects/look-up-project";
import { projectName } from "@/lib/projects/project-name";
import { requireListable } from "@/lib/site/public-subscribing";
import { lockWorkspace } from "@/lib/workspaces/change-workspace";
import { requireTopic } from "./access";
import { describeTopic, topicView } from "./view-topic";

const MAX_TOPICS = 50;

const settings = z.strictObject({
  // The name goes into a subject, where `=?` would open an encoded word.
  name: nameSchema.refine((name) => !name.includes("=?"), 'Leave out "=?".'),
  description: z
    .string()
    .trim()
    .max(300, "Use at most 300 characters.")
    .refine((text) => !/\p{Cc}/u.test(text), "Use one line of plain text.")
    .nullable(),
  signUp: topicView.shape.signUp,
  archive: topicView.shape.archive,
  project: projectName.nullable().describe("The project whose releases the sign-up form also offers."),
});

export const topicChange = settings.partial().meta({ example: { signUp: true } });
export const newTopic = settings
  .partial()
  .required({ name: true })
  .meta({ example: { name: "Release notes", signUp: true } });
export const topicDeletion = z
  .object({ confirm: z.string("Type the topic's name.").trim().describe("The topic's name.") })
  .meta({ example: { confirm: "Release notes" } });

async function projectIdOf(actor: Actor, project: ProjectName | null | undefined) {
  if (!project) return project;
  requireListable(project, "project");
  const found = await lookUpProject(actor, project).catch((error: unknown) => {
    throw isAppError(error) ? invalidField("project", error.message) : error;
  });
  return found.id;
}

async function addTopic(actor: Actor, workspaceId: number | null, input: unknown) {
  const { project, ...given } = validate(newTopic, input);
  const data = { ...given, workspaceId, projectId: await projectIdOf(actor, project), createdAt: now() };
  const added = await db().$transaction(async (tx) => {
    if (workspaceId) {
      await lockWorkspace(tx, workspaceId);
      if ((await tx.topic.count({ where: { workspaceId } })) >= MAX_TOPICS)
        throw invalidField("name", `A workspace may have ${MAX_TOPICS} topics.`);
    }
    for (;;) {
      // Far from the numbers that the newsletter service's callers pick, and unlikely to be a deleted topic's.
      const id = randomInt(100_000_000, 1_000_000_000);
      const [topic] = await tx.topic.createManyAndReturn({ data: { id, ...data }, skipDuplicates: true });
      if (topic) return topic;
    }
  });
  return describeTopic(added);
}

export async function createSiteTopic(actor: Actor, input: unknown) {
  requireOperator(actor);
  return addTopic(actor, null, input);
}

/** In a workspace that is not allowed to send, an operator makes one of the site's. */
export async function createTopic(actor: Actor, workspaceId: number, input: unknown) {
  const { workspace } = await requireMember(actor, workspaceId);
  if (!workspace.newsletters && !isOperator(actor)) throw new AppError("newsletters_off");
  return addTopic(actor, workspace.newsletters ? workspaceId : null, input);
}

export async function changeTopic(actor: Actor, topicId: number, input: unknown) {
  await requireTopic(actor, topicId);
  const { project, ...given } = validate(topicChange, input);
  const data = { ...given, projectId: await projectIdOf(actor, project) };
  return describeTopic(await db().topic.update({ where: { id: topicId }, data }));
}

/** Its posts and its subscribers go with it, and so does the record of who unsubscribed. */
export async function deleteTopic(actor: Actor, topicId: number, input: unknown) {
  const { name } = await requireTopic(actor, topicId, "owner");
  if (validate(topicDeletion, input).confirm !== name) throw invalidField("confirm", `Type "${name}".`);
  await db().topic.deleteMany({ where: { id: topicId } });
}
