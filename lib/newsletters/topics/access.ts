import { requireMember } from "@/lib/accounts/access";
import { isOperator, requireOperatorKey, type Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import { db, type Prisma, type Role, type Transaction } from "@/lib/platform/db";

/** The site's own topics, and those of workspaces that an operator allows. Any other is frozen. */
export const ALLOWED_TOPICS = {
  OR: [{ workspaceId: null }, { workspace: { newsletters: true } }],
} satisfies Prisma.TopicWhereInput;

/** A topic that the actor manages: the site's are the operators', and a workspace's are its members'. */
export async function requireTopic(actor: Actor, topicId: number, role: Role = "member") {
  if (actor.kind === "visitor") throw new AppError("unauthorized");
  const topic = await db().topic.findFirst({ where: { id: topicId, ...ALLOWED_TOPICS } });
  if (!topic) throw new AppError("not_found");
  // API_KEY belongs to no workspace, and may name any topic.
  if (topic.workspaceId && actor.kind === "user") await requireMember(actor, topic.workspaceId, role);
  else if (!isOperator(actor)) throw new AppError("not_found");
  return topic;
}

/** For the operator's key any integer names a topic, which becomes one of the site's when first used. */
export async function ensureTopic(actor: Actor, topicId: number, tx: Transaction = db()) {
  requireOperatorKey(actor);
  await tx.topic.createMany({
    data: { id: topicId, name: `Topic ${topicId}`, createdAt: now() },
    skipDuplicates: true,
  });
  const topic = await tx.topic.findFirst({ where: { id: topicId, ...ALLOWED_TOPICS } });
  if (!topic) throw new AppError("not_found");
  return topic;
}
