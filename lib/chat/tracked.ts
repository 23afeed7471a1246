// A chat member's view of subscriptions, and the changes that they share with the dashboard.
import type { ChannelName } from "@/lib/channels/bot";
import { changeRule, type Chosen } from "@/lib/following/changes";
import { db, type Prisma, type Transaction } from "@/lib/platform/db";
import { lockProjects } from "@/lib/projects/lock-project";
import { ruleSchema, type Rule } from "@/lib/rules/schema";
import { toProject } from "@/lib/subscriptions/subject";
import type { ChatMember } from "./member";

/** The install's, less stacks and what goes to other people's direct messages, whose target is a Slack user's id. */
const visibleTo = ({ install, userId }: ChatMember): Prisma.SubscriptionWhereInput => ({
  stackId: null,
  status: { in: ["active", "paused"] },
  destination: { installId: install.id, OR: [{ target: userId }, { label: { startsWith: "#" } }] },
});

/** By destination, then by name. */
export async function findTracked(
  member: ChatMember,
  where: Prisma.SubscriptionWhereInput,
  skip = 0,
  take?: number,
) {
  const rows = await db().subscription.findMany({
    where: { AND: [visibleTo(member), where] },
    include: { destination: true, project: { omit: { cursor: true } } },
    orderBy: [
      { destination: { label: "asc" } },
      { destinationId: "asc" },
      { project: { key: "asc" } },
      { id: "asc" },
    ],
    skip,
    take,
  });
  return rows.map(toProject);
}

export type Tracked = Awaited<ReturnType<typeof findTracked>>[number];

export const changeTracked = <Result>(
  tracked: Tracked[],
  change: (tx: Transaction, chosen: Chosen[]) => Promise<Result>,
) =>
  db().$transaction(async (tx) => {
    await lockProjects(
      tx,
      tracked.map(({ projectId }) => projectId),
    );
    return change(
      tx,
      tracked.map((each) => ({ ...each, target: each.destination.target })),
    );
  });

/** The rest of its rule, which the dashboard may have set, stays. */
export const setThreshold = (tracked: Tracked, bump: Rule["bump"]) =>
  changeTracked([tracked], (tx, chosen) =>
    changeRule(tx, chosen, ruleSchema.parse({ ...(tracked.rule as Rule), bump })),
  );

/** By what is stored, so that it also finds a channel which has been deleted. */
export const inChannel = (channel?: ChannelName) =>
  channel && {
    destination: "id" in channel ? { target: channel.id } : { label: `#${channel.name.toLowerCase()}` },
  };
