import type { Feed } from "@/lib/platform/feed";
import { topicUrl } from "../topics/view-topic";
import { listArchive, renderedPost, requireArchive } from "./view-archive";

/** The newest posts of a topic's archive, in full. */
export async function archiveFeed(topicId: number): Promise<Feed> {
  const topic = await requireArchive(topicId);
  const url = topicUrl(topicId);
  const entries = [];
  for (const { id, sentAt } of (await listArchive(topic)).items)
    entries.push({ ...(await renderedPost(id)), url: `${url}/posts/${id}`, at: sentAt });
  return {
    title: topic.name,
    description: topic.description,
    url,
    self: `${url}/feed.xml`,
    since: topic.createdAt,
    entries,
  };
}
