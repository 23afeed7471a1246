import { expect, test } from "vitest";
import { addHook, following, hooks, sendWithoutWaiting as send, useHooks } from "@/e2e/support/hooks";
import { createMember } from "@/e2e/support/members";
import { sendAfter, tell } from "@/e2e/support/telling";
import { advance, useWorld } from "@/e2e/support/world";
import { gather } from "@/lib/delivery/gather";
import { rotateSecret } from "@/lib/destinations/rotate-secret";
import { setPace } from "@/lib/pace/set-pace";
import { DAY, fromNow, HOUR, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { webhook } from ".";
import { payloadOf } from "./payload";

useWorld({ ...hooks.settings });
useHooks();

const added = async (channel) => addHook(await createMember(), channel);

test("a retry keeps its id and its news, though newer news has come", async () => {
  const hook = await added("webhook");
  const publish = await following(hook);
  await publish("v1.1.0", { body: "Faster." });
  hooks.fail({ status: 429, retryAfter: 600 });
  await send();
  await publish("v1.2.0");
  await sendAfter(11 * MINUTE);

  const sent = hooks.requests.map(({ headers, body }) => [headers["webhook-id"], body]);
  expect(sent).toEqual([
    sent[0],
    sent[0],
    [expect.not.stringMatching(sent[0][0]), expect.stringContaining("v1.2.0")],
  ]);
  expect(JSON.parse(hook.messages[0].text)).toMatchObject({
    type: "news",
    data: {
      projects: [{ name: "acme/widget", releases: [{ tag: "v1.1.0", bump: "minor", notes: "Faster." }] }],
    },
  });
});

test("a retry keeps its id though a worker died as it took it up", async () => {
  const hook = await added("webhook");
  const publish = await following(hook);
  await publish("v1.1.0");
  hooks.fail({ status: 429, retryAfter: 600 });
  await send();
  await publish("v1.2.0");
  advance(11 * MINUTE);
  await db().delivery.updateMany({ where: { attempts: 1 }, data: { dueAt: new Date(0) } });
  await gather(webhook, webhook.id, { size: 1, urgentOnly: false });
  await sendAfter(MINUTE);
  await sendAfter(MINUTE);

  const [first, ...later] = hooks.requests.map(({ headers, body }) => [headers["webhook-id"], body]);
  expect([later.length, later]).toEqual([2, expect.arrayContaining([first])]);
});

test("a retry that quiet hours hold keeps its id", async () => {
  const hook = await added("webhook");
  const publish = await following(hook);
  await publish("v1.1.0");
  hooks.fail({ status: 429, retryAfter: 600 });
  await send();
  const [from, to] = [0, 2 * HOUR].map((ms) => fromNow(ms).toISOString().slice(11, 16));
  await setPace(hook.id, { quiet: { from, to }, timeZone: "UTC" });
  await sendAfter(HOUR);
  expect(hooks.requests).toHaveLength(1);
  await sendAfter(HOUR);
  const [first, second] = hooks.requests.map(({ headers, body }) => [headers["webhook-id"], body]);
  expect(second).toEqual(first);
});

test("after a rotation both secrets verify for a day, and then only the new one", async () => {
  const member = await createMember();
  const hook = await addHook(member, "webhook");
  const old = hook.room.signingSecret;
  const { signingSecret } = await rotateSecret(member.actor, member.workspaceId, hook.id);
  async function statusWith(secret) {
    hook.room.signingSecret = secret;
    await tell(hook);
    return hooks.requests.at(-1).status;
  }
  expect([await statusWith(old), await statusWith(signingSecret)]).toEqual([204, 204]);
  advance(DAY);
  expect([await statusWith(signingSecret), await statusWith(old)]).toEqual([204, 401]);
});

test("a payload gives up notes before releases, and stays within 64 KB", () => {
  const payloadWith = (count) => {
    const releases = Array.from({ length: count }, (_, n) => ({
      tag: `v${n}`,
      url: "u".repeat(100),
      notes: "é".repeat(99_999),
    }));
    const section = { project: { source: "npm", name: "a", url: "" }, releases, notices: [] };
    const json = payloadOf({ kind: "digest", sections: Array(10).fill(section) });
    expect(Buffer.byteLength(json)).toBeLessThanOrEqual(64 * 1024);
    return JSON.parse(json).data.projects[9];
  };
  expect(payloadWith(1)).toMatchObject({
    moreReleases: 0,
    releases: [{ notes: "é".repeat(1000), notesCut: true }],
  });
  expect(payloadWith(15).moreReleases).toBe(0);
  expect(payloadWith(500).moreReleases).toBe(490);
});
