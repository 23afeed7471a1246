import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { config } from "@/lib/platform/config";
import { db, type Topic } from "@/lib/platform/db";
import { requireTopic } from "./access";
import { knownFields } from "./fields";

export const topicView = z.object({
  id: z.int(),
  workspaceId: z.int().nullable().describe("Null for the site's own topics."),
  name: z.string(),
  description: z.string().nullable(),
  signUp: z.boolean().describe("Whether anyone can sign up on its public page."),
  archive: z.boolean().describe("Whether its sent posts are public."),
  url: z.string().describe("Its public page, which exists while `signUp` or `archive` is on."),
  project: z.string().nullable().describe("The project whose releases the sign-up form also offers."),
  fields: z.array(z.string()).describe("The personal fields that its posts may use."),
});

export type TopicView = z.infer<typeof topicView>;

/** The public page of a topic. Its archived posts and its feed are under it. */
export const topicUrl = (topicId: number) => `${config().BASE_URL}/newsletters/${topicId}`;

export async function describeTopic(topic: Topic): Promise<TopicView> {
  const { id, workspaceId, name, description, signUp, archive, projectId } = topic;
  const project = projectId ? await db().project.findUnique({ where: { id: projectId } }) : null;
  return {
    id,
    workspaceId,
    name,
    description,
    signUp,
    archive,
    url: topicUrl(id),
    project: project && `${project.source}:${project.name}`,
    fields: knownFields(topic),
  };
}

export const viewTopic = async (actor: Actor, topicId: number) =>
  describeTopic(await requireTopic(actor, topicId));
