import { AppError } from "@/lib/errors";
import { db } from "@/lib/platform/db";
import { publicProjects } from "@/lib/site/public-subscribing";
import { ALLOWED_TOPICS } from "./access";

/** What anyone may know of a topic. One with neither a sign-up page nor an archive does not exist for them. */
export async function viewPublicTopic(topicId: number) {
  const topic = await db().topic.findFirst({
    where: { id: topicId, AND: [ALLOWED_TOPICS, { OR: [{ signUp: true }, { archive: true }] }] },
    select: {
      id: true,
      name: true,
      description: true,
      signUp: true,
      archive: true,
      createdAt: true,
      project: { select: { id: true, name: true } },
    },
  });
  if (!topic) throw new AppError("not_found");
  // The form is no way round the operator's limit on what the public may follow.
  const listed = topic.project && (await publicProjects());
  return listed && !listed.some(({ id }) => id === topic.project?.id) ? { ...topic, project: null } : topic;
}

export type PublicTopic = Awaited<ReturnType<typeof viewPublicTopic>>;
