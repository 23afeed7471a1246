// Plays the demo user's last two weeks through the product's own use cases.
import { startGitHub } from "@/e2e/stand-ins/github";
import { startHosts } from "@/e2e/stand-ins/hosts";
import { startNpm } from "@/e2e/stand-ins/npm";
import { startOsv } from "@/e2e/stand-ins/osv";
import { settingsOf, startRegistries } from "@/e2e/stand-ins/registries";
import { advance } from "@/e2e/support/clock";
import { actorOf } from "@/lib/accounts/authenticate";
import { createUser } from "@/lib/accounts/create-user";
import { sendDue } from "@/lib/delivery/send-due";
import { addDestination } from "@/lib/destinations/add-destination";
import { editFollowing } from "@/lib/following/edit-following";
import { follow } from "@/lib/following/follow";
import { markAllRead } from "@/lib/inbox/mark-read";
import { DAY, fromNow, HOUR, MINUTE, msUntil, now } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db, sql } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { createWorkspace } from "@/lib/workspaces/workspaces";
import { DEMO_EMAIL } from "./fill-once";
import { addCounts, addMishaps } from "./mishaps";
import { addNewsletter } from "./newsletter";
import { addPackages } from "./packages";
import { addPosts } from "./posts";
import { addRegistrySamples } from "./registries";
import { addSamples, FAILING } from "./samples";
import { addStack } from "./stack";
import { addStackSamples } from "./stack-samples";

// Without a token the baselines are read over REST, which gives past releases their notes.
const github = await startGitHub();
github.quota.anonymous.limit = 5000;
const npm = await startNpm();
const registries = await startRegistries();
const [hosts, osv] = [await startHosts(), await startOsv()];
addRegistrySamples(registries);
configure({
  ...hosts.settings,
  OSV_API_URL: osv.url,
  NPM_REGISTRY_URL: npm.url,
  ...settingsOf(registries),
  GITHUB_API_URL: github.url,
  GITHUB_TOKEN: undefined,
  SCAN_INTERVAL: "24h",
});
const history = [
  ...addSamples(github).history,
  ...addPackages(npm),
  ...addStackSamples(npm, registries, hosts),
].sort((a, b) => Number(a.publishedAt) - Number(b.publishedAt));
const today = now();

advance(-14 * DAY);
while (history[0]!.publishedAt < now()) history.shift()!.publish();

const { user, workspaceId } = await db().$transaction((tx) =>
  createUser(tx, { email: DEMO_EMAIL, name: "Demo user" }),
);
const actor = actorOf(user);
const team = (await createWorkspace(actor, { name: "Platform team" })).id;

async function addAddress(workspaceId: number, target: string, { agrees = true } = {}) {
  const { id } = await addDestination(actor, workspaceId, { target });
  await sendDue(fromNow(MINUTE));
  if (agrees) await db().destination.update({ where: { id }, data: { verifiedAt: now() } });
  return id;
}
const inbox = (await db().destination.findFirstOrThrow({ where: { workspaceId, channel: "inbox" } })).id;
const work = await addAddress(workspaceId, "work@example.com");
const former = await addAddress(workspaceId, "old-job@example.com");
await addAddress(workspaceId, "on-call@example.com", { agrees: false });
const platform = await addAddress(team, "platform@example.com");

const FOLLOWED: [workspaceId: number, projects: string, destinationId?: number, rule?: object][] = [
  [workspaceId, "acme-demo/driftwood", inbox],
  [workspaceId, "acme-demo/sextant", inbox],
  [workspaceId, "quay-demo/mooring", former],
  [workspaceId, "quay-demo/logbook", work],
  [workspaceId, "harbour-demo/bilge"],
  [workspaceId, "acme-demo/regatta", inbox, { streams: ["@regatta/core"] }],
  [workspaceId, "quay-demo/spyglass", inbox],
  [workspaceId, FAILING, work],
  [workspaceId, "quay-demo/capstan", undefined, { bump: "minor", prereleases: true }],
  [workspaceId, "harbour-demo/ballast", work],
  [workspaceId, "quay-demo/halyard"],
  [workspaceId, "harbour-demo/lighthouse-keeper", undefined, { bump: "major" }],
  [workspaceId, "pypi:tide-tables", inbox],
  [workspaceId, "crates:bowline", inbox],
  [workspaceId, "npm:knot_tables", work],
  [workspaceId, "npm:@regatta/core", inbox],
  [workspaceId, "npm:tidepool-demo", undefined, { distTags: ["latest"] }],
  [workspaceId, "acme-demo/tidepool"],
  [team, "harbour-demo/ballast", platform, { range: "1.27.x" }],
  [team, "harbour-demo/lighthouse-keeper", platform],
  [team, "quay-demo/capstan"],
];
for (const [id, projects, destinationId, rule] of FOLLOWED)
  await follow(actor, id, { projects, destinationId, rule });
const finishStack = await addStack(actor, workspaceId, osv);
await addNewsletter();
await editFollowing(actor, workspaceId, { action: "pause", filter: { q: "bilge" } });

async function check(name: string) {
  await db().project.updateMany({ where: { dueAt: { not: null } }, data: { dueAt: fromNow(DAY) } });
  await makeDue(sql`key = ${name}`);
  await scanDue(fromNow(MINUTE));
  await sendDue(fromNow(MINUTE));
}

for (const { name, publishedAt, publish } of history) {
  advance(msUntil(publishedAt) + MINUTE);
  publish();
  await check(name);
  if (msUntil(today) > 5 * DAY) await markAllRead(actor, workspaceId);
}
advance(msUntil(today) - 2 * HOUR);
await addPosts();
await finishStack();
await check(FAILING);
github.fail(500, { times: Infinity });
await check(FAILING);
advance(2 * HOUR);

await addMishaps({ bounced: former, failed: work });
await db().scanSpend.deleteMany();
await db().provider.deleteMany();
await makeDue();
await addCounts();
process.exit(0);
