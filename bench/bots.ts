import { startDiscord } from "@/e2e/stand-ins/discord";
import { startSlack } from "@/e2e/stand-ins/slack";
import { discordCommand, slashCommand } from "@/e2e/support/chat-requests";
import { figure, heading, median } from "./report";
import { withRig } from "./rig";

const COMMANDS = 1000;
const [AT_ONCE, WARM_UP] = [8, 40];

/** The milliseconds until each command was acknowledged, less the first few. */
async function acknowledgements(url: string, next: (n: number) => RequestInit) {
  const times: number[] = [];
  let sent = 0;
  async function caller() {
    while (sent < WARM_UP + COMMANDS) {
      const request = next(sent++);
      const start = performance.now();
      const response = await fetch(url, request);
      await response.text();
      if (!response.ok) throw new Error(`A command was answered ${response.status}.`);
      times.push(performance.now() - start);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, caller));
  return times.slice(WARM_UP).sort((a, b) => a - b);
}

export const bots = () =>
  withRig(async (rig) => {
    heading(`${COMMANDS} commands to each bot, ${AT_ONCE} at once, while npm never answers`);
    const [slack, discord] = await Promise.all([startSlack(), startDiscord()]);
    const { url } = await rig.start({ ...slack.settings, ...discord.settings });
    rig.npm.fail("stall", { times: Infinity });

    const team = slack.addTeam();
    const { headers } = await fetch(`${url}/slack/install`, { redirect: "manual" });
    const { search } = new URL(slack.approve(headers.get("location")!, team));
    await fetch(`${url}/slack/oauth-callback${search}`, { headers: { cookie: headers.get("set-cookie")! } });
    const guild = discord.addGuild();
    const from = { guildId: guild.id, channelId: guild.addChannel("releases").id };

    const measured = {
      Slack: await acknowledgements(
        `${url}/slack/npmtrack`,
        (n) => slashCommand(slack, team.id, `s${n}`).request,
      ),
      Discord: await acknowledgements(
        `${url}/discord/interactions`,
        (n) => discordCommand(discord, from, "npmtrack", { package: `d${n}` }).request,
      ),
    };
    if (rig.npm.requests.length === 0) throw new Error("No command reached npm.");
    for (const [name, times] of Object.entries(measured)) {
      figure(`${name}: acknowledgement, median`, median(times), "ms");
      figure("  p99", times[Math.floor(times.length * 0.99)]!, "ms", { atMost: 200 });
    }
    rig.npm.reset();
    await Promise.all([slack.close(), discord.close()]);
  });
