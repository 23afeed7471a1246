import { AppError } from "@/lib/errors";
import { cache } from "@/lib/platform/cache";
import { MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { PUBLIC_POSTS, publicTitle, renderForArchive } from "../posts/public-posts";
import { viewPublicTopic, type PublicTopic } from "../topics/public-topic";
import { issueTicket } from "./count-reading";

const PAGE = 20;
const NEWEST_FIRST = [{ startedAt: "desc" as const }, { id: "desc" as const }];

/** A page of a topic's public posts, counting from 1. There are none while its archive is off. */
export async function listArchive({ id: topicId, archive }: Pick<PublicTopic, "id" | "archive">, page = 1) {
  const posts = archive
    ? await db().post.findMany({
        where: { topicId, ...PUBLIC_POSTS },
        select: { id: true, title: true, format: true, startedAt: true },
        orderBy: NEWEST_FIRST,
        skip: (page - 1) * PAGE,
        take: PAGE + 1,
      })
    : [];
  const items = posts
    .slice(0, PAGE)
    .map((post) => ({ id: post.id, title: publicTitle(post), sentAt: post.startedAt! }));
  return { items, hasMore: posts.length > PAGE };
}

export async function requireArchive(topicId: number) {
  const topic = await viewPublicTopic(topicId);
  if (!topic.archive) throw new AppError("not_found");
  return topic;
}

/** A post that has gone out no longer changes, and rendering it is the dearest thing that a stranger can ask for. */
export async function renderedPost(postId: number) {
  const key = `archive:${postId}`;
  const cached = await cache().get(key);
  if (cached) return JSON.parse(cached) as { title: string; html: string };
  const rendered = renderForArchive(await db().post.findUniqueOrThrow({ where: { id: postId } }));
  await cache().set(key, JSON.stringify(rendered), 10 * MINUTE);
  return rendered;
}

export async function viewArchivedPost(topicId: number, postId: number) {
  const topic = await requireArchive(topicId);
  const post = await db().post.findFirst({
    where: { id: postId, topicId, ...PUBLIC_POSTS },
    select: { startedAt: true },
  });
  if (!post) throw new AppError("not_found");
  return { topic, ...(await renderedPost(postId)), sentAt: post.startedAt!, ticket: issueTicket(postId) };
}
