import { afterAll, beforeEach, describe, expect, test, vi } from "vitest";
import { POST } from "@/app/api/cron/tick/route";
import { startQStash } from "@/e2e/stand-ins/qstash";
import { addFollowedProjects } from "@/e2e/support/projects";
import { audit } from "@/e2e/support/subscribers";
import {
  addFollowers,
  advance,
  alerts,
  follow,
  github,
  operator,
  resend,
  scan,
  useWorld,
} from "@/e2e/support/world";
import { floorTo, fromNow, MINUTE, msUntil, SECOND } from "@/lib/platform/clock";
import { config, configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { registerSchedule } from "@/lib/platform/qstash";
import { subscribeByApi } from "@/lib/subscriptions/subscribe";
import { tick } from "@/lib/tick/tick";

const qstash = await startQStash();
afterAll(() => qstash.close());

const TICK = "https://bell.example.com/api/cron/tick";
useWorld({ ...qstash.settings, BASE_URL: "https://bell.example.com", GITHUB_TOKEN: "test-token" });

const toNextScheduledTick = () => advance(msUntil(floorTo(fromNow(10 * MINUTE), 10 * MINUTE)) + SECOND);
beforeEach(() => {
  qstash.reset();
  toNextScheduledTick();
});

/** As it arrives behind a proxy, under another host. */
const receive = (call, signature = qstash.sign(call), search = "") =>
  POST(
    new Request(`http://10.0.0.5:3000/api/cron/tick${search}`, {
      method: "POST",
      body: call.body,
      headers: { "upstash-signature": signature },
    }),
    {},
  );

async function deliverUntilQuiet() {
  for (let due = qstash.takeDue(); due.length; due = qstash.takeDue())
    await Promise.all(due.map((message) => receive(message)));
}

describe("the tick", () => {
  const call = { destination: TICK, body: "{}" };

  test.each(["current", "next"])("takes a call signed with the %s key", async (key) => {
    expect((await receive(call, qstash.sign(call, qstash.keys[key]))).status).toBe(200);
  });

  test.each([
    ["another key", () => receive(call, qstash.sign(call, "sig_other"))],
    [
      "another site's address",
      () => receive({ ...call, destination: "https://other.example.com/api/cron/tick" }),
    ],
    ["another query", () => receive(call, undefined, "?all=true")],
    ["another body", () => receive(call, qstash.sign({ ...call, body: "" }))],
    ["an old signature", () => receive(call, qstash.sign(call, undefined, Date.now() - 6 * MINUTE))],
    ["no signature", () => receive(call, "")],
  ])("refuses a call with %s", async (_, attempt) => {
    expect((await attempt()).status).toBe(401);
  });

  test("refuses every signature while no key is set", async () => {
    configure({ QSTASH_TOKEN: "", QSTASH_CURRENT_SIGNING_KEY: "", QSTASH_NEXT_SIGNING_KEY: "" });
    expect((await receive(call, qstash.sign(call, ""))).status).toBe(401);
  });
});

describe("the schedule", () => {
  const writes = () => qstash.requests.filter(({ method }) => method === "POST").length;

  test("is registered once, and corrected when the interval changes", async () => {
    await registerSchedule();
    await registerSchedule();
    expect([[...qstash.schedules.values()], writes()]).toMatchObject([
      [{ destination: TICK, cron: "*/10 * * * *" }],
      1,
    ]);
    for (const [SCAN_INTERVAL, cron] of [
      ["7m", "*/10 * * * *"],
      ["15m", "*/15 * * * *"],
      ["90m", "0 */2 * * *"],
      ["48h", "0 0 * * *"],
    ]) {
      configure({ SCAN_INTERVAL });
      await registerSchedule();
      expect([...qstash.schedules.values()]).toMatchObject([{ cron }]);
    }
  });

  test.each([{ VERCEL: "1", VERCEL_ENV: "preview" }, { SCHEDULER: "external" }])(
    "is left alone with %j",
    async (settings) => {
      configure(settings);
      await registerSchedule();
      expect(qstash.requests).toEqual([]);
    },
  );

  test("is put back by the daily cron", async () => {
    configure({ CRON_SECRET: "cron" });
    await POST(new Request(TICK, { headers: { authorization: "Bearer cron" } }), {});
    expect(qstash.schedules.size).toBe(1);
  });
});

describe("further calls", () => {
  test("none is asked for a project's check, even a failed one, and each scheduled tick checks it", async () => {
    await addFollowedProjects(config().DATABASE_URL, github, 2);
    for (const failing of [false, true, false]) {
      const lift = failing ? github.fail(500, { times: Infinity }) : () => {};
      expect((await tick()).scan.checked).toBe(2);
      lift();
      toNextScheduledTick();
    }
    expect(qstash.messages).toEqual([]);
  });

  test("a send that must wait gets one delayed message, however many requests find it waiting", async () => {
    github.addRepo("acme/widget");
    resend.fail({ status: 429, retryAfter: 90 });
    await subscribeByApi(operator, { project: "acme/widget", email: "ada@example.com" });
    await vi.waitFor(() => expect(qstash.messages).toHaveLength(1), 10 * SECOND);
    await tick();
    expect(qstash.messages).toMatchObject([{ destination: TICK }]);
    expect(qstash.takeDue()).toEqual([]);
    advance(92 * SECOND);
    await deliverUntilQuiet();
    expect(resend.mails).toHaveLength(1);
  });

  test("one that waits past the next scheduled tick gets none", async () => {
    const repo = github.addRepo("acme/widget");
    await follow("acme/widget");
    qstash.reset();
    resend.fail({ status: 429, retryAfter: 900 });
    repo.release("v1.0.0");
    await scan();
    expect([alerts(), qstash.messages]).toEqual([[], []]);
  });

  test("a large send finishes across short calls, under flow control", async () => {
    const repo = github.addRepo("acme/widget");
    resend.requestsPerSecond = 10;
    await follow("acme/widget");
    await addFollowers("acme/widget", 2999);
    configure({ TICK_BUDGET: "1s" });
    repo.release("v1.0.0");
    await scan();
    expect(alerts().length).toBeLessThan(3000);
    expect(qstash.messages.length).toBeGreaterThan(1);
    expect(qstash.messages.at(-1).flowControl.value).toBe("parallelism=4");
    await vi.waitFor(
      async () => (await deliverUntilQuiet(), expect(alerts()).toHaveLength(3000)),
      25 * SECOND,
    );
    expect(audit(alerts(), 3000)).toEqual({ lost: 0, doubled: 0 });
  });

  test("so does a large scan", async () => {
    await addFollowedProjects(config().DATABASE_URL, github, 160);
    configure({ TICK_BUDGET: "1s" });
    github.latency.base = 300;
    expect((await tick()).scan.checked).toBeLessThan(160);
    await deliverUntilQuiet();
    expect(await db().project.count({ where: { checkedAt: null } })).toBe(0);
  });

  test("QStash being down fails no tick", async () => {
    github.addRepo("acme/widget");
    qstash.fail(500, { times: Infinity });
    resend.fail({ status: 429, retryAfter: 90 });
    await subscribeByApi(operator, { project: "acme/widget", email: "ada@example.com" });
    expect((await receive({ destination: TICK, body: "" })).status).toBe(200);
    expect(qstash.requests.length).toBeGreaterThan(0);
  });
});
