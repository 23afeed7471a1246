import { beforeEach, expect, test } from "vitest";
import { createMember } from "@/e2e/support/members";
import { advance, alerts, github, scan, tokenIn, told, useWorld } from "@/e2e/support/world";
import { runJobs } from "@/lib/jobs/run-jobs";
import { ago, DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { unsubscribe } from "@/lib/subscriptions/unsubscribe";
import { tick } from "@/lib/tick/tick";
import { follow } from "./follow";
import { importStep } from "./imports/import-step";
import { removeImport } from "./imports/remove-import";
import { startImport } from "./imports/start-import";
import { viewImport } from "./imports/view-imports";

useWorld({ GITHUB_TOKEN: "test-token" });

let ada;
beforeEach(async () => void (ada = await createMember()));

function addRepo(name, options = {}) {
  const repo = github.addRepo(name, options);
  repo.release("v1.0.0", { publishedAt: ago(DAY) });
  return repo;
}
const addRepos = (count) => Array.from({ length: count }, (_, index) => addRepo(`acme/tool-${index}`));

async function worked({ id }) {
  await runJobs(fromNow(20 * SECOND));
  return viewImport(ada.actor, ada.workspaceId, id);
}
const start = (owner, rest = {}) =>
  startImport(ada.actor, ada.workspaceId, { owner, list: "stars", ...rest });
const paste = async (projects) => worked((await follow(ada.actor, ada.workspaceId, { projects })).import);

test("stars are followed silently, many to a request, without archived, forked or private ones", async () => {
  const repos = addRepos(110);
  const skipped = ["archived", "fork", "private"].map((mark) => addRepo(`acme/${mark}`, { [mark]: true }));
  github.addUser("ada", [...repos, ...skipped]);
  const report = await worked(await start("https://github.com/ada?tab=stars"));
  expect(report).toMatchObject({ total: 110, added: 110, skipped: { archived: 1, forks: 1 }, failures: [] });
  expect(report.finishedAt).not.toBeNull();

  await tick();
  // Two pages and five steps, each of which takes two queries until GitHub has answered one quickly.
  expect(github.requests.length).toBeLessThanOrEqual(11);
  expect(await db().scanSpend.count()).toBe(0);
  repos[7].release("v1.1.0");
  await scan();
  expect(told()).toEqual(["v1.1.0"]);
});

test("an organisation's repositories can include the archived ones", async () => {
  addRepos(2);
  addRepo("acme/old", { archived: true });
  expect(await worked(await start("acme", { list: "repositories", withArchived: true }))).toMatchObject({
    added: 3,
  });
});

test("an empty or missing profile says so", async () => {
  github.addUser("shy");
  expect((await worked(await start("shy"))).note).toContain("may be private");
  expect((await worked(await start("nobody"))).note).toContain("no user or organisation");
});

test("each bad name is reported, and an unsubscribe is not undone", async () => {
  const [left, kept] = addRepos(3);
  addRepo("acme/former").rename("acme/present");
  addRepo("acme/secret", { private: true });
  for (const repo of [left, kept]) await follow(ada.actor, ada.workspaceId, { projects: repo.fullName });
  left.release("v2.0.0");
  await scan();
  await unsubscribe(tokenIn(alerts()[0], "unsubscribe"));

  const report = await paste(
    "oops acme/tool-0 acme/tool-1 acme/tool-2 acme/missing acme/secret acme/former acme/present npm:absent",
  );
  expect(report).toMatchObject({ total: 9, done: 9, added: 2, already: 2 });
  expect(report.failures).toEqual([
    { name: "oops", reason: "Not a project's name or link." },
    { name: "acme/tool-0", reason: expect.stringContaining("unsubscribed") },
    { name: "acme/missing", reason: "Not found, or not public." },
    { name: "acme/secret", reason: "Not found, or not public." },
    { name: "npm:absent", reason: "Not found, or not public." },
  ]);
});

test("without a token it keeps off the scans' half, says why it waits, and goes on", async () => {
  configure({ GITHUB_TOKEN: undefined });
  github.addUser("ada", addRepos(20));
  const waiting = await worked(await start("ada"));
  expect(waiting).toMatchObject({ added: 16, finishedAt: null, note: expect.stringContaining("rate limit") });
  expect(github.quota.anonymous.remaining).toBe(27);

  advance(HOUR + MINUTE);
  expect(await worked(waiting)).toMatchObject({ added: 20, note: null, waitsUntil: null });
});

test("an outage is waited out, and a worker that lost its lease changes nothing", async () => {
  addRepos(2);
  github.fail(500, { times: 2 });
  const waiting = await paste("acme/tool-0 acme/tool-1");
  expect(waiting).toMatchObject({ done: 0, note: expect.stringContaining("cannot be reached") });

  const job = await db().job.findFirstOrThrow({ where: { kind: "import" } });
  await importStep({ ...job, leaseToken: crypto.randomUUID() });
  expect(await db().subscription.count()).toBe(0);
  advance(MINUTE);
  expect(await worked(waiting)).toMatchObject({ added: 2, already: 0, note: null });
});

test("only three are under way at once, and one can be stopped", async () => {
  github.addUser("ada", addRepos(1));
  await db().provider.create({ data: { id: "github:rest", pausedUntil: fromNow(HOUR) } });
  const [first] = [await start("ada"), await start("ada"), await start("ada")];
  await expect(start("ada")).rejects.toMatchObject({ extra: { details: [{ field: "owner" }] } });
  await removeImport(ada.actor, ada.workspaceId, first.id);
  expect(await db().job.count({ where: { kind: "import" } })).toBe(2);
  await start("ada");
});
