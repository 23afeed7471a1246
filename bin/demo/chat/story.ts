// A made-up package whose notes come late, followed from a Slack and a Discord channel through the product's own routes.
import { setTimeout as sleep } from "node:timers/promises";
import { startDiscord } from "@/e2e/stand-ins/discord";
import type { GitHubStandIn } from "@/e2e/stand-ins/github";
import type { NpmStandIn } from "@/e2e/stand-ins/npm";
import { startSlack } from "@/e2e/stand-ins/slack";
import { discordCommand, slashCommand } from "@/e2e/support/chat-requests";
import { ago, DAY, now } from "@/lib/platform/clock";
import { required } from "@/lib/platform/config";
import { withDatabase } from "../../database/connect";
import { callProduct, tick } from "../product";
import { remembered } from "../shipping";

export const PACKAGE = "driftnet-demo";
const REPOSITORY = "acme-demo/driftnet";

const NOTES = [
  `## Features\n\n- \`crawl()\` honours \`Retry-After\` (#212)\n- Sitemaps may be compressed (#215)\n
## Security\n\n- Redirects no longer carry cookies to another host (#219)\n
## Breaking changes\n\n- \`max_depth\` now counts from 0`,
  `- fix: a stalled page no longer holds up the queue\n- feat: \`onPage\` may be asynchronous\n- chore: update the linter`,
];

const query = (text: string, values?: unknown[]) =>
  withDatabase(required("DATABASE_URL"), (client) => client.query(text, values));

/** Gives up quietly after a while, as the page shows whatever there is. */
async function until(isDone: () => boolean) {
  for (let tries = 0; tries < 300 && !isDone(); tries++) await sleep(100);
}

export type ChatStory = Awaited<ReturnType<typeof startChatStory>>;

export async function startChatStory(
  dataDir: string,
  github: GitHubStandIn,
  npm: NpmStandIn,
  alsoFollowed: string,
) {
  const [slack, discord] = await Promise.all([startSlack(), startDiscord()]);
  const [team, guild] = [slack.addTeam("Harbour crew"), discord.addGuild("Harbour crew")];
  const rooms = { Slack: team.addChannel("releases"), Discord: guild.addChannel("releases") };
  const repo = github.addRepo(REPOSITORY);
  const pkg = npm.addPackage(PACKAGE, { repository: `github:${REPOSITORY}` });
  pkg.publish("1.0.0", { at: ago(400 * DAY) });
  repo.release("v1.0.0", { publishedAt: ago(400 * DAY) });

  let minor = 0;
  const awaitsNotes = () => !repo.releases.has(`v1.${minor}.0`);
  const addNotes = () =>
    awaitsNotes() && repo.release(`v1.${minor}.0`, { body: NOTES[(minor - 1) % NOTES.length] });
  const addVersion = remembered(dataDir, "demo-versions", (time) => {
    addNotes();
    pkg.publish(`1.${++minor}.0`, { at: new Date(time) });
  });
  addNotes();

  async function follow() {
    const { headers } = await callProduct("/slack/install");
    const cookie = headers
      .getSetCookie()
      .map((each) => each.split(";")[0])
      .join("; ");
    const callback = new URL(slack.approve(headers.get("location")!, team, { channelId: rooms.Slack.id }));
    await callProduct(callback.pathname + callback.search, { headers: { cookie } });

    const text = `${PACKAGE} github:${alsoFollowed}`;
    const inSlack = slashCommand(slack, team.id, text);
    const inDiscord = discordCommand(
      discord,
      { guildId: guild.id, channelId: rooms.Discord.id },
      "npmtrack",
      { package: text },
    );
    await callProduct("/slack/npmtrack", inSlack.request);
    await callProduct("/discord/interactions", inDiscord.request);
    await until(() => inSlack.replies.length > 0 && inDiscord.replies.length > 0);
  }

  /** The package's next version, or else its notes, which the product is made to look for without the wait. */
  async function step() {
    const reactions = () =>
      Object.values(rooms).map(({ messages }) => messages.map((each) => each.reactions).join("|"));
    const before = reactions();
    if (!addNotes()) addVersion();
    await query(`UPDATE "Job" SET "dueAt" = $1 WHERE kind = 'evidence' AND "leaseToken" IS NULL`, [
      now().toISOString(),
    ]);
    await tick();
    await until(() => reactions().every((each, index) => each !== before[index]));
  }

  let [queue, busy, begun] = [Promise.resolve(), 0, false];
  function inTurn(work: () => Promise<unknown>) {
    busy++;
    queue = queue
      .then(work)
      .catch(console.error)
      .then(() => void busy--);
  }

  return {
    settings: { ...slack.settings, ...discord.settings },
    rooms,
    state: () => ({
      busy: busy > 0,
      awaitsNotes: awaitsNotes(),
      version: `1.${awaitsNotes() ? minor : minor + 1}.0`,
    }),
    /** The first time, installs the bots, publishes a version and answers true. */
    open() {
      if (begun) return false;
      begun = true;
      // The messages of an earlier run went with its stand-ins.
      inTurn(() => query(`DELETE FROM "Job" WHERE kind = 'amend'`).then(follow).then(step));
      return true;
    },
    step: () => inTurn(step),
  };
}
