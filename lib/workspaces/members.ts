import { z } from "zod";
import { requireMember, requireUser } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { endConsentOfMember } from "@/lib/destinations/end-consent";
import { AppError, invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db, type Transaction } from "@/lib/platform/db";
import { readListQuery, toPage } from "@/lib/platform/paging";
import { changeWorkspace } from "./change-workspace";

export const roleSchema = z.enum(["owner", "member"], "Choose owner or member.");

export const memberView = z.object({
  userId: z.number(),
  email: z.string().nullable(),
  name: z.string().nullable(),
  role: roleSchema,
});
export type MemberView = z.infer<typeof memberView>;

export const memberChange = z.object({ role: roleSchema }).meta({ example: { role: "owner" } });

export async function listMembers(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { limit, after, take } = readListQuery(input);
  const members = await db().member.findMany({
    where: { workspaceId, userId: after },
    include: { user: true },
    orderBy: { userId: "asc" },
    take,
  });
  const views = members.map(({ userId, role, user: { email, name } }): MemberView => ({
    userId,
    email,
    name,
    role,
  }));
  return toPage(views, limit, ({ userId }) => userId);
}

async function requireAnOwner(tx: Transaction, workspaceId: number) {
  if (!(await tx.member.count({ where: { workspaceId, role: "owner" } })))
    throw invalidField("role", "A workspace needs an owner. Make someone else an owner first.");
}

export const changeRole = (actor: Actor, workspaceId: number, userId: number, input: unknown) =>
  changeWorkspace(actor, workspaceId, "owner", async (tx) => {
    const where = { workspaceId, userId };
    if (!(await tx.member.count({ where }))) throw new AppError("not_found");
    requireUser(actor);
    const { role, user } = await tx.member.update({
      where: { workspaceId_userId: where },
      data: validate(memberChange, input),
      include: { user: true },
    });
    if (role !== "owner") await tx.invitation.deleteMany({ where: { workspaceId, invitedBy: user.email } });
    await requireAnOwner(tx, workspaceId);
  });

/** Owners remove anyone, and anyone may leave. Their keys for the workspace end, as do the invitations they sent. */
export function removeMember(actor: Actor, workspaceId: number, userId: number) {
  const isLeaving = actor.kind === "user" && actor.userId === userId;
  return changeWorkspace(actor, workspaceId, isLeaving ? "member" : "owner", async (tx) => {
    const where = { workspaceId, userId };
    const member = await tx.member.findFirst({ where, include: { user: true } });
    if (!member) throw new AppError("not_found");
    await tx.member.deleteMany({ where });
    await requireAnOwner(tx, workspaceId);
    await tx.apiKey.deleteMany({ where });
    if (member.user.email) await endConsentOfMember(tx, member.user.email, workspaceId);
    await tx.readMark.deleteMany({ where });
    await tx.invitation.deleteMany({ where: { workspaceId, invitedBy: member.user.email } });
  });
}
