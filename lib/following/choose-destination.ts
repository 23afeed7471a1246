import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { findDestination } from "@/lib/destinations/find-destination";
import { invalidField } from "@/lib/errors";
import { db, type Destination } from "@/lib/platform/db";

type Member = Awaited<ReturnType<typeof requireMember>>;

export const labelOf = ({ channel, target, label }: Pick<Destination, "channel" | "target" | "label">) =>
  channel === "inbox" ? "Inbox only" : (label ?? target);

async function choicesOf({ workspaceId, user }: Member) {
  const verified = await db().destination.findMany({
    where: { workspaceId, verifiedAt: { not: null } },
    orderBy: { id: "asc" },
  });
  const own = verified.find(({ channel, target }) => channel === "email" && target === user.email);
  return { verified, usual: own ?? verified.find(({ channel }) => channel === "inbox")! };
}

/** Where a workspace's releases can go, and where they go unless the member chooses. */
export async function listChoices(actor: Actor, workspaceId: number) {
  const { verified, usual } = await choicesOf(await requireMember(actor, workspaceId));
  const items = verified.map((each) => ({ id: each.id, channel: each.channel, label: labelOf(each) }));
  return { items, usualId: usual.id };
}

export type Choices = Awaited<ReturnType<typeof listChoices>>;

/** The verified destination with this id, or else the member's usual one. */
export async function chooseDestination(member: Member, id?: number) {
  if (!id) return (await choicesOf(member)).usual;
  const destination = await findDestination(member.workspaceId, id);
  if (!destination.verifiedAt) throw invalidField("destinationId", "Verify this destination first.");
  return destination;
}
