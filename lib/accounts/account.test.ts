import { expect, test } from "vitest";
import { createMember, signedInBy } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { createTeam, followInTeam, refusedWith } from "@/e2e/support/teams";
import { useWorld } from "@/e2e/support/world";
import { accountCalls } from "@/lib/api/v1/account";
import { db } from "@/lib/platform/db";
import { changeRole } from "@/lib/workspaces/members";
import { createWorkspace } from "@/lib/workspaces/workspaces";
import { deleteAccount } from "./delete-account";
import { updateAccount } from "./profile";
import { signOutEverywhere } from "./sessions";

useWorld();

const confirm = { confirm: "delete my account" };

test("an account takes only a real time zone, and signs out everywhere", async () => {
  const { ada, lin } = await createTeam();
  await refusedWith(updateAccount(ada.actor, { timeZone: "Mars/Olympus" }), "time zone");
  await signOutEverywhere(lin.actor);
  expect(await db().session.findMany()).toMatchObject([{ userId: ada.user.id }]);
});

test("an account exports all of its workspaces, past one chunk, with no secret and nothing of others", async () => {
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

test("an account is not deleted under a team that it alone owns, and then leaves only that team", async () => {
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

test("an account leaves its address behind if that is suppressed, or another workspace's destination", async () => {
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
