import { expect, test } from "vitest";
import { createMember } from "@/e2e/support/members";
import { createTeam, invited, refused, refusedWith } from "@/e2e/support/teams";
import { advance, resend, useWorld, visitor } from "@/e2e/support/world";
import { DAY } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { acceptInvitation, viewInvitation } from "./accept-invitation";
import { invite, listInvitations, revokeInvitation } from "./invitations";
import { listMembers } from "./members";
import { createWorkspace } from "./workspaces";

useWorld();

test("an invitation mails no text of the user's, and makes the invited address a member once", async () => {
  const { ada, id } = await createTeam();
  const { token } = await invited(ada.actor, id, "new@example.com", "owner");
  expect(JSON.stringify(resend.mailsTo("new@example.com"))).not.toMatch(/Platform|ada@/);
  expect(await viewInvitation(visitor(), token)).toEqual({
    email: "new@example.com",
    role: "owner",
    invitedBy: "ada@example.com",
    workspaceName: "Platform",
    mustSignIn: false,
    signUpClosed: false,
  });
  await acceptInvitation(visitor(), token);
  await refused(acceptInvitation(visitor(), token), "token_not_found");
  expect((await listMembers(ada.actor, id, {})).items.at(-1)).toMatchObject({
    email: "new@example.com",
    role: "owner",
  });
  await refusedWith(invite(ada.actor, id, { email: "new@example.com" }), "a member already");
  await refusedWith(invite(ada.actor, ada.workspaceId, { email: "new@example.com" }), "yours alone");
});

test("an invitation ends when it is replaced, revoked or a week old", async () => {
  const { ada, id } = await createTeam();
  const [replaced, revoked] = [
    await invited(ada.actor, id, "a@example.com"),
    await invited(ada.actor, id, "a@example.com"),
  ];
  await refused(revokeInvitation(ada.actor, ada.workspaceId, revoked.id), "not_found");
  await revokeInvitation(ada.actor, id, revoked.id);
  for (const { token } of [replaced, revoked])
    await refused(acceptInvitation(visitor(), token), "token_not_found");
  const old = await invited(ada.actor, id, "b@example.com");
  advance(8 * DAY);
  await refused(acceptInvitation(visitor(), old.token), "token_not_found");
});

test("an invitation is throttled for each inbox and each user", async () => {
  const { actor } = await createMember();
  const { id } = await createWorkspace(actor, { name: "Team" });
  for (let count = 0; count < 5; count++) await invite(actor, id, { email: `eve+${count}@example.com` });
  await refusedWith(invite(actor, id, { email: "eve@example.com" }), "5 invitations a day");
  for (let count = 6; count < 30; count++) await invite(actor, id, { email: `${count}@example.com` });
  await refused(invite(actor, id, { email: "last@example.com" }), "rate_limited");
});

test("an invitation does not open an account that exists", async () => {
  const { ada, lin, id } = await createTeam();
  const kim = await createMember("kim@example.com");
  const { token } = await invited(ada.actor, id, "kim@example.com");
  for (const holder of [visitor(), lin.actor]) await refused(acceptInvitation(holder, token), "forbidden");
  await acceptInvitation(kim.actor, token);
  expect((await listMembers(ada.actor, id, {})).items).toHaveLength(3);
});

test("only an operator's invitation passes a limited sign-up, and no inviter learns who has an account", async () => {
  const { ada, id } = await createTeam();
  const kim = await createMember("kim@other.example");
  await db().installation.create({
    data: { secretFingerprint: "", signUp: "domains", signUpDomains: ["example.com"] },
  });
  const [inside, known, unknown, byOperator] = [
    await invited(ada.actor, id, "new@example.com"),
    await invited(ada.actor, id, "kim@other.example"),
    await invited(ada.actor, id, "new@other.example"),
    await invited({ ...ada.actor, isOperator: true }, id, "guest@other.example"),
  ];
  const { items } = await listInvitations(ada.actor, id, {});
  expect(items.map(({ needsAccount }) => needsAccount)).toEqual([false, true, true, false]);

  expect(await viewInvitation(visitor(), unknown.token)).toMatchObject({ signUpClosed: true });
  await refused(acceptInvitation(visitor(), unknown.token), "forbidden");
  await acceptInvitation(kim.actor, known.token);
  for (const { token } of [inside, byOperator]) await acceptInvitation(visitor(), token);
  expect((await listMembers(ada.actor, id, {})).items).toHaveLength(5);
});
