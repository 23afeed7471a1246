// Uses the bots through their routes, as Slack and Discord do. Call `useChat()`, then `usePackages()`.
import { beforeEach, expect } from "vitest";
import { POST as discordInteractions } from "@/app/discord/interactions/route";
import { POST as events } from "@/app/slack/events/route";
import { GET as install } from "@/app/slack/install/route";
import { GET as callback } from "@/app/slack/oauth-callback/route";
import { runJobs } from "@/lib/jobs/run-jobs";
import { fromNow, SECOND } from "@/lib/platform/clock";
import { db, sql } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { discord, slack } from "./chat";
import { discordCommand, slashCommand } from "./chat-requests";
import { advance, npm, send } from "./world";

let pad;

export function usePackages() {
  beforeEach(() => {
    pad = npm.addPackage("left_pad", { repository: "github:acme/pad" });
    pad.publish("1.0.0");
    npm.addPackage("socket.io").publish("4.0.0");
  });
}

export const work = () =>
  Promise.all(["chat", "chatTrack"].map((kind) => runJobs(fromNow(20 * SECOND), kind)));
export const visit = (handler, url, init = {}) =>
  handler(new Request(new URL(url, "http://localhost:3000"), init), {});

export async function answered(handler, { request, replies }) {
  expect((await visit(handler, "/", request)).status).toBe(200);
  await work();
  expect(replies.flatMap(({ pinged }) => pinged)).toEqual([]);
  return replies.map(({ text }) => text).join("\n");
}
export const inSlack = (handler, team, text = "", given = {}) =>
  answered(handler, slashCommand(slack, team.id, text, given));
export const inDiscord = (guild, name, options = {}, given = {}) =>
  answered(
    discordInteractions,
    discordCommand(discord, { guildId: guild.id, channelId: guild.channels[0].id, ...given }, name, options),
  );

export async function signed(standIn, handler, body) {
  const response = await visit(handler, "/", { method: "POST", body, headers: standIn.sign(body) });
  await work();
  return response;
}
export const slackEvent = (team, event, given = {}) =>
  signed(slack, events, JSON.stringify({ team_id: team.id, event_id: crypto.randomUUID(), event, ...given }));

export async function installInSlack(team, options = {}) {
  const { headers } = await visit(install, "/slack/install");
  const back = slack.approve(headers.get("location"), team, options);
  const response = await visit(callback, back, {
    headers: { cookie: headers.get("set-cookie").split(";")[0] },
  });
  return response.headers.get("location");
}

export async function slackTeam() {
  const team = slack.addTeam();
  const [general, releases] = [
    team.addChannel("general", { joined: false }),
    team.addChannel("releases", { joined: false }),
  ];
  return { team, general, releases, next: await installInSlack(team, { channelId: general.id }) };
}

export function discordGuild() {
  const guild = discord.addGuild();
  return { guild, here: guild.addChannel("here"), there: guild.addChannel("there") };
}

export const tracked = async () =>
  (await db().subscription.findMany({ include: { destination: true, project: true } }))
    .map(({ destination, project, rule }) => `${destination.label} ${project.name} ${rule.bump ?? "patch"}`)
    .sort();

export async function publish(version) {
  advance(2 * SECOND);
  pad.publish(version);
  await makeDue(sql`true`);
  await scanDue(fromNow(20 * SECOND));
  advance(2 * SECOND);
  await send();
}
