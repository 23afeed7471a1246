// The newsletter service's two calls about posts.
import { z } from "zod";
import { requireOperatorKey, type Actor } from "@/lib/accounts/actor";
import { readTime } from "@/lib/calendar/time";
import { AppError } from "@/lib/errors";
import { topicIdSchema, validate } from "@/lib/errors/validate";
import { now } from "@/lib/platform/clock";
import { db, type Post } from "@/lib/platform/db";
import { startWork } from "@/lib/scheduling/start-work";
import { ensureTopic } from "../topics/access";
import { checkText, postFields } from "./read-draft";
import { wakePost } from "./wake";

export const servicePostRequest = z
  .object({
    title: postFields.title.describe("The subject."),
    content: postFields.content.describe(
      "HTML, sent as given but for `#{username}` and an unsubscribe footer.",
    ),
    topic_id: topicIdSchema,
    scheduled_at: z.string("Give an ISO time.").max(50).describe("An ISO time. Without a zone it is UTC."),
  })
  .meta({
    example: {
      title: "Hello",
      content: "<p>Hi #{username}</p>",
      topic_id: 1,
      scheduled_at: "2030-05-17T09:00:00Z",
    },
  });

export const servicePost = z.object({
  id: z.int(),
  title: z.string(),
  content: z.string(),
  topic_id: z.int(),
  scheduled_at: z.iso.datetime(),
});

export const servicePostParams = z.object({ id: topicIdSchema });

const describe = ({ id, title, content, topicId, scheduledAt }: Post): z.output<typeof servicePost> => ({
  id,
  title,
  content,
  topic_id: topicId,
  scheduled_at: scheduledAt!.toISOString(),
});

export async function scheduleServicePost(actor: Actor, input: unknown) {
  requireOperatorKey(actor);
  const { title, content, topic_id: topicId, scheduled_at } = validate(servicePostRequest, input);
  const text = { title, content, format: "verbatim" as const };
  checkText(text, { fields: [] });
  const { at, ...time } = readTime("scheduled_at", scheduled_at, "UTC");
  const post = await db().$transaction(async (tx) => {
    await ensureTopic(actor, topicId, tx);
    const post = await tx.post.create({
      data: { ...text, ...time, topicId, status: "scheduled", scheduledAt: at, createdAt: now() },
    });
    await wakePost(tx, post.id);
    return post;
  });
  startWork();
  return describe(post);
}

/** Its clients know no drafts: to them a post exists only if it is to be sent. */
export async function viewServicePost(actor: Actor, params: unknown) {
  requireOperatorKey(actor);
  const { id } = validate(servicePostParams, params);
  const post = await db().post.findFirst({ where: { id, status: { notIn: ["draft", "cancelled"] } } });
  if (!post) throw new AppError("not_found");
  return describe(post);
}
