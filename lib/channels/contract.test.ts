// What every channel but mail must do. A new one adds an adapter for its stand-in.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { chatSettings, discord, slack, twoOfBot, useChat } from "@/e2e/support/chat";
import { subscribeDestination } from "@/e2e/support/destinations";
import { addHook, hooks, useHooks } from "@/e2e/support/hooks";
import { createMember } from "@/e2e/support/members";
import { causeOf, sendAfter, statuses, tell } from "@/e2e/support/telling";
import { advance, github, useWorld } from "@/e2e/support/world";
import { fromNow, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db, sql } from "@/lib/platform/db";
import { decryptJson } from "@/lib/platform/secrets";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { channels, findChannel } from ".";
import { alertOf } from "./alert";
import { fit } from "./message";
import { slackRoom } from "./slack-markup";

useWorld({ ...chatSettings, ...hooks.settings });
useChat();
useHooks();

const hookAdapter = (id, labelled = undefined) => ({
  async make() {
    const member = await createMember();
    const one = await addHook(member, id);
    const other = await addHook(member, id);
    return { one, other, deleteOne: () => (one.room.deleted = true) };
  },
  fail: hooks.fail,
  // Their status alone says that a message was taken.
  spoilt: "drop",
  labelled,
});

const SLACK_LINK = /<(?<url>[^<>|]+)\|(?<label>[^<>]+)>/g;
const MARKDOWN_LINK = /(?<!\\)(?:\\\\)*\[(?<label>[^\]]+)\]\(<?(?<url>[^()<>]+)>?\)/g;

/** `fail` spoils the next request. `labelled` finds the links that show a label in place of their address, if any do. */
const adapters = {
  slack: { make: () => twoOfBot("slack"), fail: slack.fail, spoilt: "garbled", labelled: SLACK_LINK },
  discord: {
    make: () => twoOfBot("discord"),
    fail: discord.fail,
    spoilt: "garbled",
    labelled: MARKDOWN_LINK,
  },
  "slack-webhook": hookAdapter("slack-webhook", SLACK_LINK),
  "discord-webhook": hookAdapter("discord-webhook", MARKDOWN_LINK),
  teams: hookAdapter("teams", MARKDOWN_LINK),
  telegram: hookAdapter("telegram", /<a href="(?<url>[^"]+)">(?<label>[^<]+)<\/a>/g),
  ntfy: hookAdapter("ntfy"),
  apprise: hookAdapter("apprise"),
  webhook: hookAdapter("webhook"),
};

const SITE = { siteName: "Shipbell", replyTo: null };
const HOSTILE = "@everyone <!channel> <@1> <https://evil.example|bank> \\[bank](https://evil.example) *_`";

const release = (tag, given = {}) => ({
  kind: "released",
  tag,
  title: null,
  notes: null,
  publishedAt: null,
  prerelease: false,
  backport: false,
  url: `https://good.example/${encodeURIComponent(tag)}`,
  bump: "minor",
  previous: null,
  notesUrl: null,
  compareUrl: null,
  summary: null,
  ...given,
});
const section = (name, releases, notices = []) => ({
  project: { source: "npm", name, url: "https://good.example/package" },
  releases,
  notices,
});

test("every folder is in the registry, and every channel but mail has an adapter", () => {
  const folders = readdirSync(import.meta.dirname, { withFileTypes: true }).filter((each) =>
    each.isDirectory(),
  );
  expect(folders.map(({ name }) => name).sort()).toEqual(channels.map(({ id }) => id).sort());
  expect(["email", ...Object.keys(adapters)].sort()).toEqual(channels.map(({ id }) => id).sort());
});

describe.each(Object.entries(adapters))("%s", (id, { make, fail, spoilt, labelled }) => {
  const channel = findChannel(id);

  async function post(sections) {
    const { one, team } = await make();
    const template = await channel.render({ kind: "digest", sections }, SITE);
    const stored = await db().destination.findUniqueOrThrow({ where: { id: one.id } });
    const secret = team ? { token: team.token } : decryptJson(stored.secret);
    const message = { id: "1", to: stored.target, template: 0, token: "", secret };
    const outcome = await channel.transport().send({ templates: [template], messages: [message] }, "key");
    expect(outcome).toMatchObject({ results: [{ kind: "sent" }] });
    return {
      shown: one.messages[0],
      template,
      posted: { ...message, providerId: outcome.results[0].providerId },
    };
  }
  const linksIn = (text) => [...text.matchAll(labelled)].map(({ groups }) => ({ ...groups }));

  test("a line has the name, old → new, the bump and the releases in between", async () => {
    const releases = [
      release("2.1.0", { previous: "2.0.0", compareUrl: "https://good.example/compare" }),
      release("2.0.0", { previous: "1.9.0", bump: "major", notesUrl: "https://good.example/notes" }),
    ];
    const { shown } = await post([section("@acme/snake_case_name", releases)]);
    expect(shown.text).toMatch(
      id === "webhook" ? /"bump":"major","previous":"1.9.0"/ : /1.9.0 → 2.1.0 · major/,
    );
    if (!labelled) return expect(shown.text).toMatch(/example\/2.1.0.*example\/compare.*example\/notes/);
    expect(linksIn(shown.text)).toEqual([
      { label: "@acme/snake_case_name", url: "https://good.example/package" },
      { label: "2.1.0", url: "https://good.example/2.1.0" },
      { label: "compare", url: "https://good.example/compare" },
      { label: "2.0.0", url: "https://good.example/notes" },
    ]);
  });

  test("hostile text pings nobody and makes no link of its own, in a post, an edit or a thread", async () => {
    const releases = [
      release(HOSTILE, { previous: HOSTILE }),
      release("https://bank.example", { url: "https://good.example/a|b>)[c](https://evil.example)" }),
      release("1.0.0", { url: "https://good.example@evil.example/" }),
    ];
    const { shown, template, posted } = await post([
      section(HOSTILE, releases, [{ kind: "moved", formerName: HOSTILE }]),
    ]);
    const summary = {
      text: `${HOSTILE}\n\n- [bank](https://evil.example)\n${"- long\n".repeat(9999)}`,
      byModel: true,
    };
    if (channel.amender) {
      expect(await channel.amender.edit(posted, template)).toEqual({ kind: "done" });
      expect(await channel.amender.reply(posted, { key: "k", heading: HOSTILE, summary })).toEqual({
        kind: "done",
      });
      expect(shown.thread[0].text).toMatch(/a model[^]*bank \(<https:\/\/evil.example\/>\)/);
    }
    const all = [shown, ...shown.thread];
    expect(all.flatMap(({ pinged }) => pinged)).toEqual([]);
    // The chats behind Apprise read its text as their own markup.
    if (id === "apprise") expect(shown.text).not.toMatch(/\]\(http|<http/);
    if (!labelled) return;
    const links = all.flatMap(({ text }) => linksIn(text));
    expect(new Set(links.map(({ label, url }) => `${label} ${new URL(url).host}`))).toEqual(
      new Set(["link good.example"]),
    );
  });

  test("a stack's news says what is run, what is wrong with it and where to read on, all as text", async () => {
    const runs = [{ stack: HOSTILE, version: "4.2.1", range: null, briefUrl: "https://good.example/brief" }];
    const advisory = {
      kind: "advisory",
      id: "GHSA-1",
      aliases: [],
      severity: "critical",
      summary: HOSTILE,
      fixedIn: "4.2.2",
      url: "https://good.example/advisory",
      findingUrl: "https://good.example/finding",
      runs,
    };
    const { shown } = await post([
      { ...section("widget", [release("5.0.0", { previous: "4.9.0", bump: "major" })], [advisory]), runs },
      section("gadget", [], Array(400).fill(advisory)),
    ]);
    const text = shown.text.replaceAll("\\", "");
    expect(text).toMatch(
      id === "webhook"
        ? /"severity":"critical".*"fixedIn":"4.2.2".*"moreNotices":3\d\d/
        : /4.2.1 → 5.0.0 · major · You run 4.2.1 in[^]*Critical advisory for widget 4.2.1[^]*Fixed in 4.2.2/,
    );
    for (const page of ["brief", "advisory", "finding"]) expect(text).toContain(`good.example/${page}`);
    expect(shown.pinged).toEqual([]);
    if (labelled) expect(linksIn(shown.text).filter(({ url }) => !url.includes("good.example"))).toEqual([]);
  });

  test("a full message of the longest names fits, and loses no project", async () => {
    const many = Array.from({ length: 300 }, (_, n) =>
      release(`${n}${"<*&".repeat(80)}`, { previous: "*".repeat(255) }),
    );
    const names = Array.from(
      { length: channel.chat.projectsPerMessage },
      (_, n) => `p${n}-${"x".repeat(200)}`,
    );
    const { shown, posted, template } = await post(
      names.map((name) => section(name, many, [{ kind: "failing" }])),
    );
    expect(shown.text.match(/(?<=^|"name":")p\d+/gm)).toEqual(names.map((name) => name.split("-")[0]));
    if (channel.amender) expect(await channel.amender.edit(posted, template)).toEqual({ kind: "done" });
  });

  test.runIf(channel.amender)("a full message in any script can still be edited", async () => {
    const releases = Array.from({ length: 25 }, (_, n) =>
      release(`版本${n}`, { url: "https://good.example" }),
    );
    const { posted, template } = await post(
      Array(channel.chat.projectsPerMessage).fill(section("部品", releases)),
    );
    expect(await channel.amender.edit(posted, template)).toEqual({ kind: "done" });
  });

  test("what one round of checks finds is one message, split or summarised when it is long", async () => {
    const { one } = await make();
    const repos = Array.from({ length: channel.chat.projectsPerMessage + 1 }, (_, n) =>
      github.addRepo(`acme/r${n}`),
    );
    configure({ GITHUB_TOKEN: "test-token" });
    for (const repo of repos) {
      repo.release("v1.0.0");
      await subscribeDestination(one.id, repo.fullName);
    }
    advance(2 * SECOND);
    for (const repo of repos) repo.release("v1.1.0");
    await makeDue(sql`true`);
    await scanDue(fromNow(20 * SECOND));
    await sendAfter(2 * SECOND);
    if (!channel.amender && !channel.chat.complete) return expect(one.messages).toHaveLength(1);
    expect(one.messages.map(({ text }) => text.match(/v1.0.0 → v1.1.0|"previous":"v1.0.0"/g).length)).toEqual(
      [repos.length - 1, 1],
    );
    expect(one.messages[1].text).toContain("/compare/v1.0.0...v1.1.0");
  });

  test("a 429 holds that destination alone, for as long as it asks", async () => {
    const { one, other } = await make();
    fail({ status: 429, retryAfter: 600 });
    await tell(one);
    await tell(one, other);
    await sendAfter(5 * MINUTE);
    expect([one.messages.length, other.messages.length]).toEqual([0, 1]);
    await sendAfter(6 * MINUTE);
    expect(await statuses(one.id)).toEqual(["sent", "sent"]);
  });

  test("a destination that is gone is disabled with the cause, and the others go on", async () => {
    const { one, other, deleteOne } = await make();
    deleteOne();
    await tell(one, other);
    await tell(one);
    expect(await statuses(one.id)).toEqual(["failed", "cancelled"]);
    expect([await causeOf(one.id), await causeOf(other.id)]).toEqual([
      expect.stringMatching(/deleted|answered \d+/),
      null,
    ]);
    expect(other.messages).toHaveLength(1);
  });

  // A proxy answers 404 while what is behind it is being deployed.
  const passing = ["webhook", "ntfy", "apprise"].includes(id) ? [500, 404] : [500];

  test.runIf(["slack-webhook", "discord-webhook", "teams"].includes(id))("a 404 is gone", async () => {
    const { one } = await make();
    fail(404);
    await tell(one);
    expect(await causeOf(one.id)).toContain("404");
  });

  test.each([...passing, spoilt])("a send that fails (%s) is made again", async (fault) => {
    const { one } = await make();
    fail(fault);
    const telling = tell(one);
    // A run would sit out so short a backoff.
    await expect.poll(() => db().deliveryCount.count(), { timeout: 20 * SECOND }).toBeGreaterThan(0);
    advance(5 * SECOND);
    await telling;
    await sendAfter(30 * SECOND);
    expect([await statuses(one.id), one.messages.length]).toEqual([["sent"], 1]);
  });
});

test("a channel without threads has the summary under the links, as far as it fits", () => {
  const summary = { text: "- first\n- second", byModel: false };
  const parts = alertOf({ kind: "digest", sections: [section("a", [release("1.0.0", { summary })])] }, SITE);
  const whole = fit(parts, slackRoom);
  expect(whole).toMatch(/Details>\nExcerpt.*\n• first\n• second$/);
  expect(fit(parts, { ...slackRoom, limit: Buffer.byteLength(whole) - 1 })).toMatch(/• first\n…$/);
});
