import { z } from "zod";
import { requireMember, requireOperator } from "@/lib/accounts/access";
import { isOperator, type Actor } from "@/lib/accounts/actor";
import { topicIdSchema, validate } from "@/lib/errors/validate";
import { db, type Prisma } from "@/lib/platform/db";
import { paging, toPage } from "@/lib/platform/paging";
import { countReaders } from "../readers/list-readers";
import { describeTopic, topicView } from "./view-topic";

export const topicsQuery = z.object({
  ...paging,
  after: topicIdSchema.optional().describe("The `next` of the page before."),
});

export const listedTopic = topicView.extend({ subscribers: z.int() });
export type ListedTopic = z.infer<typeof listedTopic>;

const SITE = { workspaceId: null };

async function pageOfTopics(owners: Prisma.TopicWhereInput[], input: unknown) {
  const { limit, after } = validate(topicsQuery, input);
  const rows = await db().topic.findMany({
    where: { AND: [{ id: { gt: after } }], OR: owners.length ? owners : [{ id: { in: [] } }] },
    orderBy: { id: "asc" },
    take: limit + 1,
  });
  const { items: topics, next } = toPage(rows, limit, ({ id }) => id);
  const items: ListedTopic[] = [];
  for (const topic of topics)
    items.push({ ...(await describeTopic(topic)), subscribers: (await countReaders(topic.id)).subscribed });
  return { items, next };
}

export async function listSiteTopics(actor: Actor, input: unknown) {
  requireOperator(actor);
  return pageOfTopics([SITE], input);
}

/** A workspace's topics while it may send, and for an operator the site's too. */
export async function listTopics(actor: Actor, workspaceId: number, input: unknown) {
  const { workspace } = await requireMember(actor, workspaceId);
  const owners = [...(workspace.newsletters ? [{ workspaceId }] : []), ...(isOperator(actor) ? [SITE] : [])];
  return pageOfTopics(owners, input);
}
