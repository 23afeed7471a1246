import { startDiscord } from "@/e2e/stand-ins/discord";
import { startOpenAi } from "@/e2e/stand-ins/openai";
import { followThroughApi } from "@/e2e/support/subscribers";
import { SECOND, sleep } from "@/lib/platform/clock";
import { figure, heading, seconds } from "./report";
import { withRig } from "./rig";

const CHANNELS = 500;

export function enrichment() {
  heading(`One npm release to ${CHANNELS} Discord channels, at Discord's 50 requests a second`);
  return withRig(async (rig) => {
    const [discord, openai] = await Promise.all([startDiscord(), startOpenAi()]);
    const repo = rig.github.addRepo("acme/widget");
    const pkg = rig.npm.addPackage("widget", { repository: "github:acme/widget" });
    repo.release("v1.0.0");
    pkg.publish("1.0.0");
    const product = await rig.start({ SCHEDULER: "internal", ...discord.settings, ...openai.settings });
    await followThroughApi(product, rig.resend, "npm:widget");

    const guild = discord.addGuild();
    const rooms = Array.from({ length: CHANNELS }, (_, n) => guild.addChannel(`releases-${n}`));
    await rig.query(
      `WITH workspace AS (INSERT INTO "Workspace" (name, "createdAt") VALUES ('Acme', 'epoch') RETURNING id),
      destination AS (
        INSERT INTO "Destination" (channel, target, own, "workspaceId", "verifiedAt")
        SELECT 'discord', target, false, id, 'epoch' FROM workspace, unnest($1::text[]) target RETURNING id
      )
      INSERT INTO "Subscription" ("projectId", "destinationId", status, "confirmedAt")
      SELECT project.id, destination.id, 'active', project."followedSince" FROM destination, "Project" project`,
      [rooms.map(({ id }) => id)],
    );
    await sleep(SECOND);
    repo.release("v1.1.0", { body: "- Add streaming replies\n- Fix a leak of sockets" });
    pkg.publish("1.1.0");

    const unfinished = () =>
      rooms.filter(
        ({ messages: [message] }) => message?.thread.length !== 1 || message.reactions.join() !== "📝",
      ).length;
    const took = await seconds(async () => {
      await product.tick({ all: true });
      for (let waited = 0; unfinished() > 0 && waited < 300; waited++) await sleep(SECOND);
    });
    const looks = rig.github.requests.filter(({ path }) => path.includes("/releases/tags/"));
    figure("evidence look-ups", looks.length, "", { atMost: 1 });
    figure("requests to GitHub in them", rig.github.requests.length, "");
    figure("model calls", openai.requests.length, "", { atMost: 1 });
    figure("channels without exactly one summary", unfinished(), "", { atMost: 0 });
    figure("until the last had it", took, "s");
    figure("requests refused with 429", discord.requests.filter(({ status }) => status === 429).length, "");
    await Promise.all([discord.close(), openai.close()]);
  });
}
