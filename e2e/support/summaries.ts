// A package whose repository has its notes, and a model to summarise them. Call `useSummaries()`.
import { afterAll, beforeEach } from "vitest";
import { fromNow, MINUTE, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { workOff } from "@/lib/scheduling/work-off";
import { startOpenAi } from "../stand-ins/openai";
import { chatSettings, installBot, useChat } from "./chat";
import { advance, follow, github, npm, projectRow, useWorld } from "./world";

export const openai = await startOpenAi();

export const NOTES =
  "- Add streaming replies (#12), as in [the guide](docs/guide.md)\n- **Breaking:** `max_size` is in bytes";
export const EXCERPT = "- **Breaking:** `max_size` is in bytes\n- Add streaming replies, as in the guide";

export async function work(after = 0) {
  advance(after);
  await workOff(fromNow(MINUTE));
}

/** Checks every project, then skips the moment that a chat waits for more news. */
export async function check() {
  await makeDue();
  await scanDue(fromNow(MINUTE));
  await work(2 * SECOND);
}

export function addWidget(name = "widget", directory?: string) {
  const repo = github.addRepo("acme/widget");
  const pkg = npm.addPackage(name, {
    repository: { url: "git+https://github.com/acme/widget.git", directory },
  });
  pkg.publish("1.0.0");
  return { repo, pkg };
}

/** A package with notes for its last version, followed by mail and from some channels. */
export async function followed(channel?: "slack" | "discord", count = 1) {
  const { repo, pkg } = addWidget();
  repo.release("v1.0.0");
  await follow("npm:widget");
  const bot = channel && (await installBot(channel));
  const rooms = bot
    ? await Promise.all(Array.from({ length: count }, (_, n) => bot.addDestination(`room-${n}`)))
    : [];
  const { id: projectId, followedSince: confirmedAt } = await projectRow("widget");
  await db().subscription.createMany({
    data: rooms.map(({ id }) => ({ destinationId: id, projectId, confirmedAt, status: "active" as const })),
  });
  return { repo, pkg, rooms };
}

export const looks = () => github.requests.filter(({ path }) => path === "/repos/acme/widget");
export const enrichment = () => db().enrichment.findFirstOrThrow({ orderBy: { id: "desc" } });
export const waitingJobs = () =>
  db().job.count({ where: { kind: { in: ["evidence", "summary", "amend"] } } });

export function useSummaries() {
  useWorld({ ...chatSettings, ...openai.settings, GITHUB_TOKEN: "test-token" });
  useChat();
  beforeEach(openai.reset);
  afterAll(openai.close);
}
