import type { Content } from "@/lib/channels/content";
import { db, type DeliveryKind } from "@/lib/platform/db";
import { issueOf, publicTitle } from "./public-posts";
import { roundUpSoFar } from "./round-up";

/** What a post, a test of it, or the notice that it waits, says. */
export async function postContent(kind: DeliveryKind, id: number): Promise<Content> {
  const { topic, ...post } = await db().post.findUniqueOrThrow({ where: { id }, include: { topic: true } });
  if (kind === "postWaiting") {
    const path = `/dashboard/post?topic=${topic.id}&post=${id}`;
    return { kind, title: publicTitle(post), topicName: topic.name, path, overdue: post.status === "held" };
  }
  const test = kind === "postTest";
  return {
    kind: "post",
    ...issueOf(post),
    ...(test && !post.startedAt && { roundUp: await roundUpSoFar(post.seriesId ?? id) }),
    topic: { id: topic.id, name: topic.name },
    test,
  };
}
