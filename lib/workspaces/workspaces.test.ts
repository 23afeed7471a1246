import { describe, expect, test } from "vitest";
import { createMember, signedInBy } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { advance, follow, github, projectRow, resend, send, useWorld, visitor } from "@/e2e/support/world";
import { authenticate } from "@/lib/accounts/authenticate";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { exportAccount } from "@/lib/accounts/export-account";
import { updateAccount } from "@/lib/accounts/profile";
import { signOutEverywhere } from "@/lib/accounts/sessions";
import { accountCalls } from "@/lib/api/v1/account";
import { addDestination } from "@/lib/destinations/add-destination";
import { DAY } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { acceptInvitation, viewInvitation } from "./accept-invitation";
import { createApiKey, listApiKeys, revokeApiKey } from "./api-keys";
import { deleteWorkspace } from "./delete-workspace";
import { invite, listInvitations, revokeInvitation } from "./invitations";
import { changeRole, listMembers, removeMember } from "./members";
import { createWorkspace, listWorkspaces, MAX_OWNED, renameWorkspace } from "./workspaces";

useWorld();

async function invited(actor, workspaceId: number, email: string, role = "member") {
  const { id } = await invite(actor, workspaceId, { email, role });
  await send();
  return { id, token: /\/invite\/(\w{64})/.exec(resend.mailsTo(email).at(-1).text)![1] };
}

/** Ada owns it, and Lin has joined. */
async function createTeam(role = "member") {
  const [ada, lin] = [await createMember("ada@example.com"), await createMember("lin@example.com")];
  const { id } = await createWorkspace(ada.actor, { name: "Platform" });
  await acceptInvitation(lin.actor, (await invited(ada.actor, id, "lin@example.com", role)).token);
  return { ada, lin, id };
}

/** Ada's address follows these, and the team's inbox takes over the last. */
async function followInTeam(workspaceId: number, ...names: string[]) {
  for (const name of names) {
    github.addRepo(name);
    await follow(name, "ada@example.com", { prereleases: true });
  }
  const inbox = await db().destination.findFirstOrThrow({ where: { workspaceId } });
  const projectId = (await projectRow(names.at(-1)!)).id;
  await db().subscription.updateMany({ where: { projectId }, data: { destinationId: inbox.id } });
}

const refused = (promise: Promise<unknown>, code: string) => expect(promise).rejects.toMatchObject({ code });
const refusedWith = (promise: Promise<unknown>, text: string) =>
  expect(promise).rejects.toMatchObject({ extra: { details: [{ message: expect.stringContaining(text) }] } });
const byKey = (key: string) => authenticate(new Headers({ "x-api-key": key }));

describe("workspaces", () => {
  test("are limited, also when made at once, and listed in pages", async () => {
    const { actor } = await createMember();
    await Promise.allSettled(
      Array.from({ length: MAX_OWNED + 3 }, () => createWorkspace(actor, { name: "T" })),
    );
    await refusedWith(createWorkspace(actor, { name: "T" }), `at most ${MAX_OWNED}`);
    const first = await listWorkspaces(actor, { limit: MAX_OWNED - 1 });
    expect(await listWorkspaces(actor, { after: first.next })).toMatchObject({
      items: [{ name: "T" }],
      next: null,
    });
  });

  test("are managed by owners alone", async () => {
    const { ada, lin, id } = await createTeam();
    for (const manage of [
      renameWorkspace,
      deleteWorkspace,
      invite,
      listInvitations,
      createApiKey,
      listApiKeys,
    ])
      await refused(manage(lin.actor, id, {}), "forbidden");
    for (const manage of [removeMember, revokeInvitation, revokeApiKey])
      await refused(manage(lin.actor, id, ada.user.id), "forbidden");
    await refused(changeRole(lin.actor, id, lin.user.id, { role: "owner" }), "forbidden");
  });

  test("are deleted by name, which ends the checks that only they needed", async () => {
    const { ada, id } = await createTeam();
    await followInTeam(id, "acme/mine", "acme/ours");
    await refusedWith(
      deleteWorkspace(ada.actor, ada.workspaceId, { confirm: "Personal" }),
      "personal workspace",
    );
    await refusedWith(deleteWorkspace(ada.actor, id, { confirm: "platform" }), "Platform");
    await deleteWorkspace(ada.actor, id, { confirm: "Platform" });
    expect(await projectRow("acme/ours")).toMatchObject({ dueAt: null, followedSince: null });
    expect(await projectRow("acme/mine")).toMatchObject({ dueAt: expect.any(Date) });
  });
});

describe("members", () => {
  test.each([
    ["leave", ({ actor, user }, id) => removeMember(actor, id, user.id)],
    ["step down", ({ actor, user }, id) => changeRole(actor, id, user.id, { role: "member" })],
  ])("of two owners who %s at once, one stays an owner", async (_, act) => {
    const { ada, lin, id } = await createTeam("owner");
    await Promise.allSettled([act(ada, id), act(lin, id)]);
    expect(await db().member.count({ where: { workspaceId: id, role: "owner" } })).toBe(1);
  });

  test("lose their keys and their open invitations as they go", async () => {
    const { ada, lin, id } = await createTeam("owner");
    const { key } = await createApiKey(lin.actor, id, { name: "CI" });
    await invited(lin.actor, id, "lin-again@example.com", "owner");
    await invited(ada.actor, id, "new@example.com");
    expect(await listWorkspaces(await byKey(key), {})).toMatchObject({ items: [{ id }] });

    await removeMember(ada.actor, id, lin.user.id);
    expect([(await byKey(key)).kind, (await byKey(lin.apiKey)).kind]).toEqual(["visitor", "user"]);
    expect((await listInvitations(ada.actor, id, {})).items).toMatchObject([{ email: "new@example.com" }]);
  });
});

describe("an invitation", () => {
  test("mails no text of the user's, and makes the invited address a member once", async () => {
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

  test("ends when it is replaced, revoked or a week old", async () => {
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

  test("is throttled for each inbox and each user", async () => {
    const { actor } = await createMember();
    const { id } = await createWorkspace(actor, { name: "Team" });
    for (let count = 0; count < 5; count++) await invite(actor, id, { email: `eve+${count}@example.com` });
    await refusedWith(invite(actor, id, { email: "eve@example.com" }), "5 invitations a day");
    for (let count = 6; count < 30; count++) await invite(actor, id, { email: `${count}@example.com` });
    await refused(invite(actor, id, { email: "last@example.com" }), "rate_limited");
  });
});

describe("an account", () => {
  const confirm = { confirm: "delete my account" };

  test("takes only a real time zone, and signs out everywhere", async () => {
    const { ada, lin } = await createTeam();
    await refusedWith(updateAccount(ada.actor, { timeZone: "Mars/Olympus" }), "time zone");
    await signOutEverywhere(lin.actor);
    expect(await db().session.findMany()).toMatchObject([{ userId: ada.user.id }]);
  });

  test("exports all of its workspaces, past one chunk, with no secret and nothing of others", async () => {
    const { ada, lin, id } = await createTeam();
    await followInTeam(id, "acme/mine", "acme/ours");
    await db().delivery.createMany({
      data: Array.from({ length: 1500 }, (_, index) => ({
        destinationId: ada.emailId,
        workspaceId: ada.workspaceId,
        key: `secret ${index}`,
        channel: "email",
        kind: "test",
        status: "sent",
        createdAt: new Date(),
      })),
    });
    const exported = ({ cookie }) => call(accountCalls.export.handler, { headers: signedInBy(cookie) });

    const { body } = await exported(ada);
    expect(body.workspaces).toMatchObject([
      {
        apiKeys: [{ name: "Tests" }],
        subscriptions: [{ project: { name: "acme/mine" }, rule: { prereleases: true } }],
      },
      {
        members: [{}, {}],
        destinations: [{ channel: "inbox" }],
        subscriptions: [{}],
        imports: [],
        deliveries: [],
      },
    ]);
    expect(body.workspaces[0].deliveries).toHaveLength(1500);
    expect(JSON.stringify(body)).not.toMatch(/hash|token|secret|[0-9a-f]{64}/i);
    expect(JSON.stringify((await exported(lin)).body)).not.toContain("acme/mine");
  });

  test("is not deleted under a team that it alone owns, and then leaves only that team", async () => {
    const { ada, lin, id } = await createTeam();
    await createWorkspace(ada.actor, { name: "Alone" });
    await followInTeam(id, "acme/mine", "acme/ours");
    await refusedWith(deleteAccount(ada.actor, {}), "delete my account");
    await refusedWith(deleteAccount(ada.actor, confirm), "only owner of Platform.");

    await changeRole(ada.actor, id, lin.user.id, { role: "owner" });
    await deleteAccount(ada.actor, confirm);
    expect(await db().workspace.findMany({ orderBy: { id: "asc" } })).toMatchObject([
      { id: lin.workspaceId },
      { id },
    ]);
    expect(await db().address.findMany()).toMatchObject([{ email: "lin@example.com" }]);
    expect(await db().project.findMany({ where: { dueAt: { not: null } } })).toMatchObject([
      { name: "acme/ours" },
    ]);
  });

  test("leaves its address behind if that is suppressed, or another workspace's destination", async () => {
    const [ada, lin, other] = [
      await createMember(),
      await createMember("lin@example.com"),
      await createMember(null),
    ];
    await db().address.update({ where: { email: "ada@example.com" }, data: { suppressedAt: new Date() } });
    const destination = {
      channel: "email",
      target: "lin@example.com",
      own: false,
      workspaceId: other.workspaceId,
    };
    await db().address.update({
      where: { email: "lin@example.com" },
      data: { destinations: { create: destination } },
    });
    for (const { actor } of [ada, lin]) await deleteAccount(actor, confirm);
    expect(await db().address.count()).toBe(2);
    expect(await db().destination.findMany({ where: { channel: "email" } })).toMatchObject([destination]);
  });
});

test("an address that was verified by its owner being a member stops hearing when they leave", async () => {
  const { lin, id } = await createTeam();
  await addDestination(lin.actor, id, { target: "lin@example.com" });
  const verified = () =>
    db().destination.count({ where: { target: "lin@example.com", verifiedAt: { not: null } } });
  expect(await verified()).toBe(2);
  await removeMember(lin.actor, id, lin.user.id);
  expect(await verified()).toBe(1);
});

test("an invitation does not open an account that exists", async () => {
  const { ada, lin, id } = await createTeam();
  const kim = await createMember("kim@example.com");
  const { token } = await invited(ada.actor, id, "kim@example.com");
  for (const holder of [visitor(), lin.actor]) await refused(acceptInvitation(holder, token), "forbidden");
  await acceptInvitation(kim.actor, token);
  expect((await listMembers(ada.actor, id, {})).items).toHaveLength(3);
});

test("a key reaches neither the account nor any way to let someone in", async () => {
  const { ada, lin, id } = await createTeam();
  const [personal, team] = [
    await byKey(ada.apiKey),
    await byKey((await createApiKey(ada.actor, id, { name: "CI" })).key),
  ];
  for (const attempt of [
    () => exportAccount(personal),
    () => deleteAccount(personal, { confirm: "delete my account" }),
    () => createWorkspace(personal, { name: "More" }),
    () => createApiKey(team, id, { name: "Heir" }),
    () => invite(team, id, { email: "new@example.com" }),
    () => changeRole(team, id, lin.user.id, { role: "owner" }),
  ])
    await refused(attempt(), "needs_session");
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
