import { z } from "zod";
import { endConsentOfMember } from "@/lib/destinations/end-consent";
import { forgetUnusedAddresses } from "@/lib/destinations/forget-addresses";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { endOwnNewsletters } from "@/lib/newsletters/readers/own-newsletters";
import { db, sql, type Transaction } from "@/lib/platform/db";
import { removeWorkspaces } from "@/lib/workspaces/delete-workspace";
import { requireUser } from "./access";
import type { Actor } from "./actor";

export const DELETION_PHRASE = "delete my account";

export const accountDeletion = z
  .object({ confirm: z.literal(DELETION_PHRASE, `Type "${DELETION_PHRASE}".`) })
  .meta({ example: { confirm: DELETION_PHRASE } });

async function forgetAddress(tx: Transaction, email: string) {
  await endConsentOfMember(tx, email);
  await tx.signInLink.deleteMany({ where: { email } });
  await tx.invitation.deleteMany({ where: { OR: [{ email }, { invitedBy: email }] } });
  await forgetUnusedAddresses(tx, sql`email = ${email}`);
}

/** Removes the user, and every workspace in which they are alone. */
export async function deleteAccount(actor: Actor, input: unknown) {
  const { userId, email } = requireUser(actor);
  validate(accountDeletion, input);
  await db().$transaction(async (tx) => {
    await tx.$executeRaw`
      SELECT FROM "Workspace" WHERE id IN (SELECT "workspaceId" FROM "Member" WHERE "userId" = ${userId})
      ORDER BY id FOR NO KEY UPDATE`;
    const workspaces = await tx.workspace.findMany({
      where: { members: { some: { userId } } },
      include: { members: { where: { userId: { not: userId } } } },
      orderBy: { id: "asc" },
    });
    const stranded = workspaces.filter(
      ({ members }) => members.length && members.every(({ role }) => role !== "owner"),
    );
    if (stranded.length) {
      const names = new Intl.ListFormat("en").format(stranded.map(({ name }) => name));
      throw invalidField(
        "confirm",
        `You are the only owner of ${names}. Make someone else an owner, or delete the workspace, first.`,
      );
    }
    if (email) await endOwnNewsletters(tx, email);
    await removeWorkspaces(
      tx,
      workspaces.filter(({ members }) => !members.length).map(({ id }) => id),
    );
    await tx.user.deleteMany({ where: { id: userId } });
    if (email) await forgetAddress(tx, email);
  });
}
