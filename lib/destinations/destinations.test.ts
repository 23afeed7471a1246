import { beforeEach, expect, test } from "vitest";
import { subscribeDestination, suppress, verifyTokenIn } from "@/e2e/support/destinations";
import { createMember } from "@/e2e/support/members";
import { github, projectRow, resend, send, useWorld } from "@/e2e/support/world";
import { listDeliveries } from "@/lib/delivery-log/list-deliveries";
import { pauseSending, resumeSending } from "@/lib/delivery/pause-sending";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { addWorkspace } from "@/lib/workspaces/add-workspace";
import { addDestination } from "./add-destination";
import { resendVerification } from "./ask-to-verify";
import { listDestinations } from "./list-destinations";
import { removeDestination } from "./remove-destination";
import { sendTest } from "./send-test";
import { verifyDestination, viewVerification, withdrawConsent } from "./verify";

useWorld();
const TEAM = "team@example.com";
let ada;
beforeEach(async () => void (ada = await createMember()));

const add = (target) => addDestination(ada.actor, ada.workspaceId, { target });
const view = async (id) =>
  (await listDestinations(ada.actor, ada.workspaceId)).items.find((row) => row.id === id)!;
const log = async () => (await listDeliveries(ada.actor, ada.workspaceId, {})).items;
const invalid = { code: "invalid_input" };

async function ask(target = TEAM) {
  const { id } = await add(target);
  await send();
  return { id, token: verifyTokenIn(resend.mailsTo(target).at(-1)) };
}

test("an address agrees through its link, and withdraws through the same", async () => {
  const { id, token } = await ask();
  expect(await viewVerification(token)).toMatchObject({ owner: "ada@example.com", verified: false });
  await expect(sendTest(ada.actor, ada.workspaceId, id)).rejects.toMatchObject(invalid);
  expect(await log()).toEqual([]);

  await verifyDestination(token);
  github.addRepo("acme/widget");
  await subscribeDestination(id, "acme/widget");
  expect(await view(id)).toMatchObject({ state: "verified", projects: 1 });
  expect(await log()).toMatchObject([{ kind: "verification", status: "sent" }]);

  await withdrawConsent(token);
  expect(await view(id)).toMatchObject({ state: "waiting", projects: 0 });
  expect((await projectRow("acme/widget")).dueAt).toBeNull();
});

test("a member's own address needs no link", async () => {
  const team = await addWorkspace(db(), ada.user.id, { name: "Team" });
  expect(await addDestination(ada.actor, team.id, { target: "Ada@example.com" })).toMatchObject({
    state: "verified",
    own: false,
  });
  await send();
  expect(resend.mails).toEqual([]);
});

test("a suppressed address looks like any other until it is verified", async () => {
  await suppress("gone@example.com");
  const [gone, other] = [await ask("gone@example.com"), await ask()];
  expect(gone.token).toBeUndefined();
  expect({ ...(await view(gone.id)), id: other.id, target: TEAM, label: TEAM }).toEqual(await view(other.id));
  expect(await log()).toEqual([]);
});

test("a new link replaces the last, and one inbox gets five a day in any spelling", async () => {
  const { id, token } = await ask();
  await resendVerification(ada.actor, ada.workspaceId, id);
  await expect(viewVerification(token)).rejects.toMatchObject({ code: "token_not_found" });
  for (const tag of "abcdef") await add(`team+${tag}@example.com`);
  await send();
  expect(resend.mails).toHaveLength(5);
});

test("repeats, the workspace's limit and the user's allowance are refused", async () => {
  await expect(add("ada@example.com")).rejects.toMatchObject({ extra: { details: [{ field: "target" }] } });
  for (let n = 1; n < 20; n++) await add(`reader-${n}@example.com`);
  await expect(add(TEAM)).rejects.toMatchObject({
    extra: { details: [{ message: expect.stringContaining("at most 20") }] },
  });
  await expect(add(TEAM)).rejects.toMatchObject({ code: "rate_limited" });
});

test("a failing destination says why, until a message gets through", async () => {
  const cause = async () => (await view(ada.emailId)).problem?.cause;
  const sendOne = () => sendTest(ada.actor, ada.workspaceId, ada.emailId).then(send);
  resend.rejects = ["ada@example.com"];
  await sendOne();
  expect(await cause()).toBe("failed");
  resend.rejects = [];
  await sendOne();
  expect(await cause()).toBeUndefined();

  await pauseSending("Restored.");
  expect(await cause()).toBe("paused");
  await resumeSending();
  configure({ RESEND_API_KEY: undefined, BASE_URL: "https://bell.example.com" });
  expect(await cause()).toBe("no_transport");
  await suppress("ada@example.com");
  expect(await cause()).toBe("suppressed");
});

test("removing one stops the checks that only it needed, and forgets its address", async () => {
  const { id, token } = await ask();
  await verifyDestination(token);
  for (const name of ["acme/alone", "acme/shared"]) {
    github.addRepo(name);
    await subscribeDestination(id, name);
  }
  await subscribeDestination(ada.inboxId, "acme/shared");
  const eve = await createMember("eve@example.com");
  await expect(removeDestination(eve.actor, eve.workspaceId, id)).rejects.toMatchObject({
    code: "not_found",
  });
  for (const kept of [ada.inboxId, ada.emailId])
    await expect(removeDestination(ada.actor, ada.workspaceId, kept)).rejects.toMatchObject(invalid);

  await removeDestination(ada.actor, ada.workspaceId, id);
  expect((await projectRow("acme/alone")).dueAt).toBeNull();
  expect((await projectRow("acme/shared")).dueAt).not.toBeNull();
  expect(await db().address.count({ where: { email: TEAM } })).toBe(0);
});
