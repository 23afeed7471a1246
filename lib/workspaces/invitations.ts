import { z } from "zod";
import { requireMember, requireUser } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { isOpenTo } from "@/lib/accounts/admit";
import { queueUrgent } from "@/lib/delivery/queue-urgent";
import { ownDestination } from "@/lib/destinations/own-destination";
import { readListQuery, toPage } from "@/lib/platform/paging";
import { INVITATION_LASTS } from "./invitation-time";
import { AppError, invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { DAY, fromNow, now } from "@/lib/platform/clock";
import { db, type Invitation } from "@/lib/platform/db";
import { allow, nextUseAt } from "@/lib/platform/throttle";
import { startSending } from "@/lib/scheduling/start-work";
import { siteSettings, type SiteSettings } from "@/lib/site/settings";
import { emailAddress, inboxOf } from "@/lib/subscriptions/email-address";
import { changeWorkspace } from "./change-workspace";
import { roleSchema } from "./members";

/** Members and open invitations together. */
export const MAX_PEOPLE = 100;
const PER_USER = { count: 30, per: DAY };
const PER_INBOX = { count: 5, per: DAY };

export const invitationView = z.object({
  id: z.number(),
  email: z.string(),
  role: roleSchema,
  invitedBy: z.string().nullable(),
  expiresAt: z.iso.datetime(),
  needsAccount: z
    .boolean()
    .describe(
      "Sign-up is not open to the address, so this works only if it has an account. Whether it has is not told.",
    ),
});
export type InvitationView = z.infer<typeof invitationView>;

export const invitationRequest = z
  .object({ email: emailAddress, role: roleSchema.default("member") })
  .meta({ example: { email: "colleague@example.com", role: "member" } });

function viewOf(invitation: Invitation, settings: SiteSettings): InvitationView {
  const { id, email, role, invitedBy, expiresAt, fromOperator } = invitation;
  const needsAccount = !fromOperator && !isOpenTo(settings, email);
  return { id, email, role, invitedBy, expiresAt: expiresAt.toISOString(), needsAccount };
}

export async function listInvitations(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId, "owner");
  const { limit, after, take } = readListQuery(input);
  const where = { workspaceId, id: after, expiresAt: { gt: now() } };
  const invitations = await db().invitation.findMany({ where, orderBy: { id: "asc" }, take });
  const settings = await siteSettings();
  return toPage(
    invitations.map((each) => viewOf(each, settings)),
    limit,
    ({ id }) => id,
  );
}

async function spendAllowances(actor: Actor, email: string) {
  await throttleActor(actor, "invite", PER_USER);
  if (await allow(`invite-inbox:${inboxOf(email)}`, PER_INBOX)) return;
  const message = `An address gets at most ${PER_INBOX.count} invitations a day. Try later.`;
  throw new AppError("rate_limited", {
    retryAt: nextUseAt(PER_INBOX),
    details: [{ field: "email", message }],
  });
}

/** Mails an invitation. Inviting an address again replaces its link. */
export async function invite(actor: Actor, workspaceId: number, input: unknown) {
  const { workspace, user } = await requireMember(actor, workspaceId, "owner");
  const { isOperator } = requireUser(actor);
  const { email, role } = validate(invitationRequest, input);
  if (workspace.personal)
    throw invalidField("email", "A personal workspace is yours alone. Create a workspace for your team.");
  if (await db().member.count({ where: { workspaceId, user: { email } } }))
    throw invalidField("email", "They are a member already.");
  await spendAllowances(actor, email);

  const invitation = await changeWorkspace(actor, workspaceId, "owner", async (tx) => {
    await tx.invitation.deleteMany({
      where: { workspaceId, OR: [{ email }, { expiresAt: { lte: now() } }] },
    });
    const where = { workspaceId };
    if ((await tx.member.count({ where })) + (await tx.invitation.count({ where })) >= MAX_PEOPLE)
      throw invalidField("email", `A workspace has at most ${MAX_PEOPLE} members and invitations.`);
    const tokenHash = await queueUrgent(tx, await ownDestination(tx, email), "invitation");
    return tx.invitation.create({
      data: {
        workspaceId,
        email,
        role,
        tokenHash,
        invitedBy: user.email,
        fromOperator: isOperator,
        expiresAt: fromNow(INVITATION_LASTS),
      },
    });
  });
  startSending();
  return viewOf(invitation, await siteSettings());
}

export async function revokeInvitation(actor: Actor, workspaceId: number, invitationId: number) {
  await requireMember(actor, workspaceId, "owner");
  const { count } = await db().invitation.deleteMany({ where: { id: invitationId, workspaceId } });
  if (!count) throw new AppError("not_found");
}
