// What the channels that are added by an address do beyond the contract.
import { describe, expect, onTestFinished, test } from "vitest";
import { PUT as changeAddress } from "@/app/api/v1/workspaces/[workspaceId]/destinations/[destinationId]/address/route";
import { HOOK_CHANNELS, startHooks } from "@/e2e/stand-ins/hooks";
import { addHook, following, hooks, sendWithoutWaiting as send, useHooks } from "@/e2e/support/hooks";
import { createMember } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { logOf, queueTests, rowOf, sendAfter, tell } from "@/e2e/support/telling";
import { advance, resend, useWorld } from "@/e2e/support/world";
import { exportAccount } from "@/lib/accounts/export-account";
import { LANE_CONCURRENCY } from "@/lib/delivery/lanes";
import { sendDue } from "@/lib/delivery/send-due";
import { retryFailures } from "@/lib/delivery-log/retry";
import { addDestination } from "@/lib/destinations/add-destination";
import { enableDestinations } from "@/lib/destinations/disable";
import { workspaceWithDisabled } from "@/lib/destinations/find-disabled";
import { listDestinations } from "@/lib/destinations/list-destinations";
import { lookUpChoices } from "@/lib/destinations/look-up-choices";
import { editFollowing } from "@/lib/following/edit-following";
import { setPace } from "@/lib/pace/set-pace";
import { DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";

useWorld({ ...hooks.settings });
useHooks();

const added = async (channel) => addHook(await createMember(), channel);
const poll = (read) => expect.poll(read, { timeout: 20 * SECOND });

describe("adding", () => {
  test("a disabled webhook works at a new address with its old secret, but cannot take another's", async () => {
    const member = await createMember();
    const [hook, other] = [await addHook(member, "webhook"), await addHook(member, "webhook")];
    await db().destination.update({ where: { id: hook.id }, data: { disabledFor: "It is gone." } });
    const params = { workspaceId: String(member.workspaceId), destinationId: String(hook.id) };
    const change = (body) =>
      call(changeAddress, { method: "PUT", params, body, headers: { "x-api-key": member.apiKey } });
    expect((await change(other.fields)).status).toBe(400);
    expect((await change(hooks.addRoom("ntfy").fields)).status).toBe(400);

    const { room, fields } = hooks.addRoom("webhook");
    room.signingSecret = hook.room.signingSecret;
    expect((await change(fields)).body).toMatchObject({ label: hook.added.label, state: "verified" });
    await queueTests(hook);
    await send();
    expect([hook.messages.length, room.messages.length]).toEqual([0, 1]);
  });

  test("no address or token shows in a row, a reply, an error or the export, and a repeat is noticed", async () => {
    const member = await createMember();
    const { actor, workspaceId } = member;
    const all = [];
    for (const channel of HOOK_CHANNELS) all.push(await addHook(member, channel));
    for (const { fields } of all) {
      await expect(addDestination(actor, workspaceId, fields)).rejects.toMatchObject({
        extra: { details: [{ message: "This address is a destination already." }] },
      });
    }
    const secrets = all
      .flatMap(({ room, fields }) => [room.token, room.signingSecret, fields.token])
      .filter(Boolean);
    const echo = `https://host/${secrets.join("/")}`;
    const body = { message: echo, description: echo, code: echo, error: { code: echo } };
    hooks.fail({ status: 500, body }, { times: Infinity });
    await queueTests(...all);
    await send();

    let shown = JSON.stringify([
      await listDestinations(actor, workspaceId),
      await db().destination.findMany(),
    ]);
    for await (const piece of await exportAccount(actor)) shown += piece;
    expect(shown).toContain("Telegram answered 500.");
    expect(secrets.filter((secret) => shown.includes(secret))).toEqual([]);
  });

  test.each([
    [{ channel: "webhook", url: "http://127.0.0.1:9/hook" }, "url", "ALLOWED_PRIVATE_HOSTS"],
    [{ channel: "ntfy", url: "http://localhost/topic" }, "url", "ALLOWED_PRIVATE_HOSTS"],
    [{ channel: "ntfy", url: "https://ntfy.example/?1=/topic" }, "url", "a topic's address"],
    [{ channel: "apprise", url: "http://[::1]/notify/key" }, "url", "ALLOWED_PRIVATE_HOSTS"],
    [{ channel: "apprise", url: "https://apprise.example/other?a=/notify/key" }, "url", "ends in /notify/"],
    [{ channel: "webhook", url: "file:///hook" }, "url", "https://"],
    [
      { channel: "slack-webhook", url: "https://hooks.slack.com.example/services/a" },
      "url",
      "hooks.slack.com/",
    ],
    [{ channel: "teams", url: "https://acme.webhook.office.com/webhookb2/a" }, "url", "no longer work"],
    [{ channel: "telegram", token: "123:short/../", chat: "1" }, "token", "whole token"],
    [{ channel: "slack", target: "C1" }, "channel", "Choose one of"],
  ])("%j is refused", async (input, field, message) => {
    const { actor, workspaceId } = await createMember();
    await expect(addDestination(actor, workspaceId, input)).rejects.toMatchObject({
      extra: { details: [{ field, message: expect.stringContaining(message) }] },
    });
  });

  test("a host that loses the operator's leave is refused as the connection is made", async () => {
    const hook = await added("webhook");
    configure({ ALLOWED_PRIVATE_HOSTS: undefined });
    await tell(hook);
    expect(hooks.requests).toEqual([]);
    expect(await logOf(hook)).toMatchObject([
      { status: "queued", lastError: expect.stringContaining("ALLOWED_PRIVATE_HOSTS") },
    ]);
  });

  test("a bot's chats are found by its token", async () => {
    const { actor, workspaceId } = await createMember();
    const { fields } = hooks.addRoom("telegram");
    expect(await lookUpChoices(actor, workspaceId, fields)).toEqual({
      items: [{ value: fields.chat, label: "Releases" }],
    });
    await expect(
      lookUpChoices(actor, workspaceId, { ...fields, token: `1:${"x".repeat(35)}` }),
    ).rejects.toMatchObject({
      extra: { details: [{ field: "token" }] },
    });
  });
});

describe("replies", () => {
  test("a 2xx counts whatever its body, a redirect is not followed, and a login becomes a header", async () => {
    const { actor, workspaceId } = await createMember();
    const url = `${hooks.url.replace("//", "//ada:p%40ss@")}/notify/key`;
    const hook = await addDestination(actor, workspaceId, { channel: "apprise", url });
    hooks.fail({ status: 307, headers: { location: `${hooks.url}/elsewhere` } });
    hooks.fail("endless");
    await tell(hook);
    expect(hooks.requests.map(({ path }) => path)).toEqual(["/notify/key", "/notify/key"]);
    expect(hooks.requests[0].headers.authorization).toBe(`Basic ${btoa("ada:p@ss")}`);
    expect(await logOf(hook)).toMatchObject([{ status: "sent", attempts: 2 }]);
  });

  test("content that is refused goes again as a title and a link", async () => {
    const hook = await added("telegram");
    const publish = await following(hook);
    await publish("v1.1.0");
    hooks.fail({ status: 400, body: { description: "Bad Request: can't parse entities" } });
    await send();
    expect(hook.messages.map(({ text }) => text)).toEqual([
      expect.stringMatching(/^New release: acme\/widget v1.1.0 <a href="[^"]+\/tag\/v1.1.0">[^<]+<\/a>$/),
    ]);
  });

  test("a Telegram group that gets a new id is followed there", async () => {
    const hook = await added("telegram");
    const { room } = hooks.addRoom("telegram");
    hook.room.migratedTo = room;
    await tell(hook);
    await tell(hook);
    expect([room.messages.length, hooks.requests.length]).toEqual([2, 3]);
  });
});

describe("disabling", () => {
  test("each owner gets one mail, which holds nothing that a member or the service wrote", async () => {
    const [ada, bob, eve] = [
      await createMember(),
      await createMember("bob@example.com"),
      await createMember("eve@example.com"),
    ];
    const { workspaceId } = ada;
    await db().member.create({ data: { workspaceId, userId: bob.user.id, role: "owner" } });
    await db().member.create({ data: { workspaceId, userId: eve.user.id, role: "member" } });
    const { room, fields } = hooks.addRoom("slack-webhook");
    const hook = await addDestination(eve.actor, workspaceId, { ...fields, name: "Visit evil.example" });
    room.deleted = true;
    await tell(hook, hook);
    await enableDestinations(db(), { id: hook.id });
    await tell(hook);

    expect((await rowOf(hook)).disabledFor).toContain("404 (no_service)");
    expect(resend.mails.flatMap(({ to }) => to).sort()).toEqual(["ada@example.com", "bob@example.com"]);
    expect(resend.mails[0].text).toContain("/dashboard?from=disabled");
    expect(resend.mails[0].html).not.toMatch(/evil|no_service/);
    expect(await workspaceWithDisabled(bob.actor)).toBe(workspaceId);
  });

  test("a digest outlasts a short spell of it, and a failure can be retried only afterwards", async () => {
    const { actor, workspaceId } = await createMember();
    const hook = await addHook({ actor, workspaceId }, "webhook");
    const publish = await following(hook);
    const pace = {
      every: "week",
      weekday: fromNow(3 * DAY).getUTCDay() || 7,
      at: "09:00",
      timeZone: "UTC",
    } as const;
    await setPace(hook.id, pace);
    await publish("v1.1.0");
    hooks.fail(410);
    await tell(hook);
    expect(await retryFailures(actor, workspaceId, {})).toEqual({ retried: 0 });
    await enableDestinations(db(), { id: hook.id });
    const [{ plannedAt }] = await logOf(hook);
    await sendAfter(7 * DAY);
    expect(JSON.parse(hook.messages[0].text).data).toMatchObject({
      digest: {
        kind: "week",
        from: new Date(+plannedAt - 7 * DAY).toISOString(),
        to: plannedAt.toISOString(),
        timeZone: "UTC",
      },
      projects: [{ name: "acme/widget", releases: [{ tag: "v1.1.0" }] }],
    });
  });

  test("one that has taken nothing for days is disabled, and one that took something is not", async () => {
    const member = await createMember();
    const [dead, flaky] = [await addHook(member, "webhook"), await addHook(member, "webhook")];
    const lift = hooks.fail(503, { times: Infinity });
    await tell(dead, flaky);
    await db().delivery.updateMany({ data: { attempts: 87, dueAt: fromNow(3 * DAY) } });
    advance(3 * DAY - HOUR);
    lift();
    await tell(flaky);
    hooks.fail(503, { times: Infinity });
    await sendAfter(HOUR);
    expect([(await rowOf(dead)).disabledFor, (await rowOf(flaky)).disabledFor]).toEqual([
      expect.stringContaining("for days"),
      null,
    ]);
    expect(resend.mails).toHaveLength(1);
  });
});

describe("limits", () => {
  test("news that one destination holds up goes at once from the one that it is moved to", async () => {
    const member = await createMember();
    const [stuck, sound] = [await addHook(member, "webhook"), await addHook(member, "apprise")];
    await (
      await following(stuck)
    )("v1.1.0");
    hooks.fail({ status: 429, retryAfter: 80_000 });
    await send();
    await editFollowing(member.actor, member.workspaceId, {
      action: "move",
      destinationId: sound.id,
      filter: {},
    });
    await send();
    expect(sound.messages).toHaveLength(1);
  });

  test("a host that never answers delays no other, within a run or after it", async () => {
    const dead = await startHooks();
    onTestFinished(dead.close);
    configure({ ALLOWED_PRIVATE_HOSTS: "127.0.0.1" });
    const member = await createMember();
    const lift = dead.fail("stall", { times: Infinity });
    for (let n = 0; n <= LANE_CONCURRENCY; n++)
      await queueTests(await addHook(member, "slack-webhook", dead));
    const sound = await addHook(member, "slack-webhook");
    await queueTests(sound);

    const runs = [sendDue(fromNow(10 * SECOND))];
    await poll(() => [dead.requests.length, sound.messages.length]).toEqual([LANE_CONCURRENCY, 1]);
    advance(10 * SECOND);
    await queueTests(sound);
    runs.push(sendDue(fromNow(10 * SECOND)));
    await poll(() => sound.messages.length).toBe(2);
    expect(dead.requests.map(({ status }) => status)).toEqual(Array(LANE_CONCURRENCY).fill(0));
    expect(await db().provider.count({ where: { pausedUntil: { not: null } } })).toBe(0);

    lift();
    dead.dropHanging();
    advance(10 * SECOND);
    await Promise.all(runs);
  });

  test("an ntfy server's allowance is shared out in turns, and nothing is lost", async () => {
    const member = await createMember();
    const all = [await addHook(member, "ntfy"), await addHook(member, "ntfy"), await addHook(member, "ntfy")];
    const { lane } = await rowOf(all[0]);
    await db().throttle.create({ data: { key: `lane:${lane}`, fullAt: fromNow(HOUR) } });
    await tell(...all);
    const log = (await Promise.all(all.map(logOf))).flat();
    expect(log.map(({ dueAt, attempts }) => [dueAt - log[0].dueAt, attempts])).toEqual([
      [0, 0],
      [5100, 0],
      [10_200, 0],
    ]);
    await sendAfter(HOUR);
    expect(all.map(({ messages }) => messages.length)).toEqual([1, 1, 1]);
  });

  test("one topic has one allowance, however it is spelled and in however many workspaces", async () => {
    const { fields, messages, ...hook } = await added("ntfy");
    const { actor, workspaceId } = await createMember("bob@example.com");
    const again = await addDestination(actor, workspaceId, {
      ...fields,
      url: fields.url.replace(/\/(?=[^/]+$)/, "//"),
    });
    expect((await rowOf(again)).target).toBe((await rowOf(hook)).target);
    await db().destination.update({ where: { id: again.id }, data: { secret: (await rowOf(hook)).secret } });
    const { target } = await rowOf(hook);
    await db().throttle.create({ data: { key: `target:${target}`, fullAt: fromNow(HOUR - 3 * MINUTE) } });
    await tell(hook, again);
    expect(messages).toHaveLength(1);
    await sendAfter(3 * MINUTE);
    expect(messages).toHaveLength(2);
  });
});
