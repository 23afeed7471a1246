import { describe, expect, test } from "vitest";
import { createMember } from "@/e2e/support/members";
import { byKey, createTeam, followInTeam, invited, refused, refusedWith } from "@/e2e/support/teams";
import { projectRow, useWorld } from "@/e2e/support/world";
import { deleteAccount } from "@/lib/accounts/delete-account";
import { exportAccount } from "@/lib/accounts/export-account";
import { addDestination } from "@/lib/destinations/add-destination";
import { db } from "@/lib/platform/db";
import { createApiKey, listApiKeys, revokeApiKey } from "./api-keys";
import { deleteWorkspace } from "./delete-workspace";
import { invite, listInvitations, revokeInvitation } from "./invitations";
import { changeRole, removeMember } from "./members";
import { createWorkspace, listWorkspaces, MAX_OWNED, renameWorkspace } from "./workspaces";

useWorld();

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

test("an address that was verified by its owner being a member stops hearing when they leave", async () => {
  const { lin, id } = await createTeam();
  await addDestination(lin.actor, id, { target: "lin@example.com" });
  const verified = () =>
    db().destination.count({ where: { target: "lin@example.com", verifiedAt: { not: null } } });
  expect(await verified()).toBe(2);
  await removeMember(lin.actor, id, lin.user.id);
  expect(await verified()).toBe(1);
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
