// What is npm's own, and how a package and its repository make one message.
import { describe, expect, test } from "vitest";
import { GET as getProject } from "@/app/api/v1/projects/[source]/[...name]/route";
import { check, listen, owed, rowOf } from "@/e2e/support/checks";
import { call } from "@/e2e/support/routes";
import { REPOSITORY } from "@/e2e/support/source-adapters";
import { advance, follow, github, npm, operator, scan, useWorld } from "@/e2e/support/world";
import { verdictOn } from "@/lib/delivery-log/verdict";
import { DAY, fromNow, HOUR, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { previewProject } from "@/lib/projects/preview";
import { viewProject } from "@/lib/projects/view-project";
import { resolveRepository } from "@/lib/scanning/repository";
import { scanDue } from "@/lib/scanning/scan-due";
import { makeDue } from "@/lib/scanning/make-due";
import { subscribeToRepository } from "@/lib/subscriptions/subscribe";

useWorld({ GITHUB_TOKEN: "test-token" });

/** The versions that were sent to an address, each with its project. */
async function sent(email = "ada@example.com") {
  const rows = await db().$queryRaw`
    SELECT name || ' ' || subject AS news FROM "Delivery" JOIN "Destination" ON "Destination".id = "destinationId"
    JOIN "Event" ON "Event".id = "eventId" JOIN "Project" ON "Project".id = "projectId"
    WHERE target = ${email} AND status = 'sent' AND "releaseId" IS NOT NULL ORDER BY 1`;
  return rows.map(({ news }) => news);
}

const view = () => viewProject("npm", "widget", {});
const add = (name = "widget", options = {}) =>
  npm.addPackage(name, options).publish("1.0.0", { at: fromNow(-DAY) });

test("the repository, in all its spellings", async () => {
  for (const url of [
    "acme/tools",
    "github:acme/tools#main",
    "git://github.com/acme/tools.git",
    "git+https://github.com/Acme/Tools.git#v1",
    "git+ssh://git@github.com/acme/tools.git",
    "git+ssh://git@github.com:acme/tools.git",
    "git@github.com:acme/tools.git",
  ])
    expect([url, resolveRepository({ url }).repository]).toEqual([url, "github:acme/tools"]);
  for (const url of ["bitbucket:acme/tools", "https://example.com/acme/tools", "npm:react", ""])
    expect(resolveRepository({ url }).repository).toBeNull();

  for (const [index, options] of [
    { repository: { type: "git", url: REPOSITORY, directory: "./packages/a/" } },
    { repository: [{ url: `${REPOSITORY}/tree/main/packages/a` }] },
    { repository: 7, homepage: `${REPOSITORY}/tree/main/packages/a#readme` },
  ].entries()) {
    add(`p${index}`, options);
    const preview = await previewProject(operator, { project: `p${index}` });
    expect(preview).toMatchObject({ repository: "github:acme/tools", directory: "packages/a" });
  }
});

test("a rule for dist-tags hears of each version once, and never of a move back", async () => {
  const pkg = add();
  await listen("npm:widget", "all@example.com");
  await listen("npm:widget", "latest@example.com", { distTags: ["latest"] });
  await listen("npm:widget", "both@example.com", { distTags: ["latest", "next"] });
  pkg.publish("2.0.0-rc.1", { tag: "next" }).publish("1.5.0", { tag: "legacy" });
  await check();
  pkg.publish("2.0.0", { tag: "next" });
  await check();
  expect(await owed("latest@example.com")).toEqual([]);
  for (const version of ["2.0.0", "1.5.0", "2.0.0"]) {
    pkg.tag("latest", version);
    await check();
  }
  expect(await owed("all@example.com")).toEqual(["1.5.0", "2.0.0"]);
  expect(await owed("latest@example.com")).toEqual(["2.0.0"]);
  expect((await owed("both@example.com")).sort()).toEqual(["2.0.0", "2.0.0-rc.1"]);
});

test("a deprecated version is marked, and is not the latest", async () => {
  const pkg = add().publish("1.1.0", { at: fromNow(-HOUR) });
  await listen("npm:widget");
  pkg.deprecate("1.1.0", "It loses data.");
  await check();
  expect(await view()).toMatchObject({ latest: "1.0.0", releases: [{ deprecated: "It loses data." }, {}] });
  pkg.deprecate("1.1.0", "");
  await check();
  expect(await view()).toMatchObject({ latest: "1.1.0", releases: [{ deprecated: null }, {}] });
  expect(await owed()).toEqual([]);
});

test("an unpublished package is gone, and its versions withdrawn", async () => {
  const pkg = add();
  await listen("npm:widget");
  pkg.unpublish();
  await check();
  expect(await rowOf("widget")).toMatchObject({ health: "gone", latestTag: null });
  expect(await db().release.findMany()).toMatchObject([{ withdrawn: true }]);
});

test("the API takes a scoped package, and Tag Whisperer's does not", async () => {
  add("@acme/core");
  await follow("@acme/core");
  const reply = await call(getProject, { params: { source: "npm", name: ["@acme", "core"] } });
  expect(reply.body).toMatchObject({ source: "npm", name: "@acme/core", latest: "1.0.0" });
  const request = { email: "ada@example.com", repo: "npm:@acme/core" };
  await expect(subscribeToRepository(operator, request)).rejects.toMatchObject({ code: "invalid_input" });
});

describe("with its repository", () => {
  async function followBoth() {
    const repo = github.addRepo("acme/tools");
    const pkg = add("widget", { repository: REPOSITORY });
    for (const project of ["npm:widget", "acme/tools"]) await follow(project);
    return { repo, pkg };
  }

  test("is one message, whichever comes first, and after a rename", async () => {
    const { repo, pkg } = await followBoth();
    await follow("acme/tools", "bob@example.com");
    pkg.publish("1.1.0");
    await scan();
    repo.release("v1.1.0");
    repo.release("v1.2.0");
    await scan();
    repo.rename("acme/kit");
    advance(2 * DAY);
    await scan();
    pkg.publish("1.2.0").publish("1.3.0");
    await scan();
    repo.release("v1.3.0");
    await scan();
    expect(await sent()).toEqual(["acme/kit v1.2.0", "widget 1.1.0", "widget 1.3.0"]);
    expect(await sent("bob@example.com")).toHaveLength(3);
    const cancelled = await db().delivery.findMany({
      where: { status: "cancelled" },
      orderBy: { id: "asc" },
    });
    expect(cancelled.map(({ lastError }) => lastError)).toEqual([
      "Told through widget 1.1.0 on npm.",
      "Told through acme/kit v1.2.0 on GitHub.",
      "Told through widget 1.3.0 on npm.",
    ]);
  });

  test("is told through the other if the first is withdrawn before it goes", async () => {
    const { repo, pkg } = await followBoth();
    pkg.publish("1.1.0");
    await makeDue();
    await scanDue(fromNow(MINUTE));
    await db().delivery.updateMany({ where: { kind: "event" }, data: { dueAt: fromNow(HOUR) } });
    repo.release("v1.1.0");
    await scan();
    const repeat = await db().delivery.findFirstOrThrow({ where: { status: "cancelled" } });
    const subscription = await db().subscription.findFirstOrThrow({ include: { destination: true } });
    const [project, release] = [await rowOf("acme/tools"), await db().release.findFirstOrThrow()];
    const delivery = { ...repeat, reason: repeat.lastError };
    expect(verdictOn({ project, release, listener: subscription, delivery }).reason).toBe("told_through");

    pkg.unpublish("1.1.0");
    await scan();
    advance(MINUTE);
    await scan();
    expect(await sent()).toEqual(["acme/tools v1.1.0"]);
    expect(await db().job.count({ where: { kind: "twins" } })).toBe(0);
  });

  test("is one message when both scans commit together", async () => {
    const { repo, pkg } = await followBoth();
    pkg.publish("1.1.0");
    repo.release("v1.1.0");
    await makeDue();
    // Both scans have written their delivery before either looks for the other's.
    const { scanning } = await db().$transaction(
      async (tx) => {
        await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('repository:github:acme/tools'))`;
        const scanning = scanDue(fromNow(MINUTE));
        const waiting = () => tx.$executeRaw`
            SELECT FROM pg_locks JOIN pg_database ON oid = database
            WHERE datname = current_database() AND locktype = 'advisory' AND NOT granted`;
        await expect.poll(waiting, { timeout: 20_000 }).toBe(2);
        return { scanning };
      },
      { timeout: 30_000 },
    );
    expect(await scanning).toMatchObject({ events: 2, owed: 1 });
  });

  test("another package, or another stream, of the same number is other news", async () => {
    const { repo, pkg } = await followBoth();
    const other = add("gadget", { repository: REPOSITORY });
    await follow("npm:gadget");
    for (const each of [pkg, other]) each.publish("1.1.0");
    await scan();
    for (const tag of ["widget@1.1.0", "gadget@1.1.0", "v1.1.0"]) repo.release(tag);
    await scan();
    expect(await sent()).toEqual(["acme/tools v1.1.0", "gadget 1.1.0", "widget 1.1.0"]);
  });
});
