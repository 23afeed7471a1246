// What the bots' channels do beyond the contract.
import { expect, test } from "vitest";
import { chatSettings, discord, slack, twoOfBot, useChat } from "@/e2e/support/chat";
import { subscribeDestination } from "@/e2e/support/destinations";
import { useHooks } from "@/e2e/support/hooks";
import { causeOf, sendAfter, statuses, tell } from "@/e2e/support/telling";
import { advance, github, useWorld } from "@/e2e/support/world";
import { fromNow, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { sql } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";

useWorld({ ...chatSettings });
useChat();
useHooks();

test("a revoked Slack token disables that team's channels and no other team's", async () => {
  const [revoked, sound] = [await twoOfBot("slack"), await twoOfBot("slack")];
  revoked.team.revoked = true;
  await tell(revoked.one, sound.one);
  expect(await causeOf(revoked.other.id)).toContain("Install it again");
  expect(sound.one.messages).toHaveLength(1);
});

test.each([
  ["org_login_required", "sent", null],
  ["message_limit_exceeded", "sent", null],
  ["restricted_action_read_only_channel", "failed", expect.stringContaining("read-only")],
  ["restricted_action_thread_only_channel", "failed", expect.stringContaining("threads")],
])("after Slack's %s, a message ends as %s", async (error, status, cause) => {
  const { one } = await twoOfBot("slack");
  slack.fail({ error });
  await tell(one);
  await sendAfter(30 * SECOND);
  expect([await statuses(one.id), await causeOf(one.id)]).toEqual([[status], cause]);
});

test("a locked Discord thread is disabled with the cause", async () => {
  const { one } = await twoOfBot("discord");
  Object.assign(one.room, { type: 11, locked: true });
  await tell(one);
  expect(await causeOf(one.id)).toBe("The Discord thread is locked.");
});

test("while Discord bans the address, no channel is tried, and nothing is lost", async () => {
  const { one, other } = await twoOfBot("discord");
  discord.fail("banned");
  await tell(one);
  await tell(other);
  await sendAfter(5 * MINUTE);
  expect(discord.requests).toHaveLength(1);
  await sendAfter(6 * MINUTE);
  expect([await statuses(one.id), await statuses(other.id)]).toEqual([["sent"], ["sent"]]);
});

test("Discord posts one copy though its answer was lost, the repeat had to wait, and more news came", async () => {
  const { one } = await twoOfBot("discord");
  const repo = github.addRepo("acme/widget");
  await subscribeDestination(one.id, repo.fullName);
  discord.fail({ afterAccepting: "drop" });
  discord.fail({ status: 429, retryAfter: 60 });
  for (const tag of ["v1.0.0", "v2.0.0"]) {
    advance(2 * SECOND);
    repo.release(tag);
    await makeDue(sql`true`);
    await scanDue(fromNow(20 * SECOND));
    for (const wait of [2 * SECOND, 5 * SECOND]) await sendAfter(wait);
  }
  for (const wait of [MINUTE, 2 * SECOND]) await sendAfter(wait);
  expect(one.messages.map(({ text }) => text.match(/(?<=\/tag\/)v\d/g))).toEqual([["v1"], ["v2"]]);
});

test("Discord posts one copy though its answer was lost, and a wrong token loses nothing", async () => {
  const { one, other } = await twoOfBot("discord");
  discord.fail({ afterAccepting: "drop" });
  await tell(one);
  await sendAfter(30 * SECOND);
  expect([await statuses(one.id), one.messages.length, discord.requests.length]).toEqual([["sent"], 1, 2]);

  configure({ DISCORD_BOT_TOKEN: "wrong" });
  await tell(other);
  expect([await causeOf(other.id), other.messages]).toEqual([null, []]);
  configure(chatSettings);
  await sendAfter(2 * MINUTE);
  expect(other.messages).toHaveLength(1);
});
