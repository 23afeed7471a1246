// What every source but GitHub must do, and then what is npm's own.
import { readdirSync } from "node:fs";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { GET as getProject } from "@/app/api/v1/projects/[source]/[...name]/route";
import { settingsOf } from "@/e2e/stand-ins/registries";
import { addProject } from "@/e2e/support/host-adapters";
import { call } from "@/e2e/support/routes";
import { REPOSITORY, startAdapters } from "@/e2e/support/source-adapters";
import { advance, alerts, follow, github, npm, operator, scan, useWorld } from "@/e2e/support/world";
import { verdictOn } from "@/lib/delivery-log/verdict";
import { DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { lookUpProject } from "@/lib/projects/look-up-project";
import { previewProject } from "@/lib/projects/preview";
import { parseProjectName } from "@/lib/projects/project-name";
import { viewProject } from "@/lib/projects/view-project";
import { createMeter } from "@/lib/scanning/meter";
import { resolveRepository } from "@/lib/scanning/repository";
import { scanDue } from "@/lib/scanning/scan-due";
import { makeDue } from "@/lib/scanning/make-due";
import { firstWatch } from "@/lib/projects/read-unfollowed";
import { subscribeToRepository } from "@/lib/subscriptions/subscribe";
import { findTag } from "@/lib/versions";
import { findSource, sources } from ".";

const { adapters, reset, close } = await startAdapters(npm);
useWorld({ ...settingsOf(adapters), GITHUB_TOKEN: "test-token" });
beforeEach(reset);
afterAll(close);

/** The versions that were sent to an address, each with its project. */
async function sent(email = "ada@example.com") {
  const rows = await db().$queryRaw`
    SELECT name || ' ' || subject AS news FROM "Delivery" JOIN "Destination" ON "Destination".id = "destinationId"
    JOIN "Event" ON "Event".id = "eventId" JOIN "Project" ON "Project".id = "projectId"
    WHERE target = ${email} AND status = 'sent' AND "releaseId" IS NOT NULL ORDER BY 1`;
  return rows.map(({ news }) => news);
}
const versionsSent = async (email) => (await sent(email)).map((news) => news.split(" ")[1]);
const rowOf = (name) => db().project.findFirstOrThrow({ where: { name } });
const releaseOf = async (view, tag) => (await view()).releases.find((release) => release.tag === tag);

test("each folder is a registered source, and each but GitHub is held to the contract", () => {
  const entries = readdirSync(import.meta.dirname, { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory() && entry.name !== "shared").map(({ name }) => name);
  expect(sources.map(({ id }) => id).sort()).toEqual(folders.sort());
  // Those whose host a user chooses have theirs in hosts.test.ts.
  expect(["github", ...Object.keys({ ...adapters, ...addProject })].sort()).toEqual(folders);
});

describe.each(Object.entries(adapters))("%s", (id, adapter) => {
  const { standIn, add, nameOf, spell, inFlight, undated, vanishes, unchanged = [304] } = adapter;
  const prerelease = spell("2.0.0-rc.1");
  const name = nameOf("widget");
  const view = () => viewProject(id, name, {});

  async function followed(word = "widget") {
    const pkg = add(nameOf(word));
    pkg.publish(spell("1.9.0"), fromNow(-DAY));
    await follow(`${id}:${nameOf(word)}`);
    return pkg;
  }

  test("tells every version between two checks once, in the source's own order", async () => {
    const pkg = await followed();
    await follow(`${id}:${name}`, "bob@example.com", {
      range: spell("2.0.0").replace(".0.0", ".x"),
      prereleases: true,
    });
    for (const version of [spell("1.10.0"), prerelease, spell("2.0.0"), spell("1.10.1")]) {
      pkg.publish(version);
      advance(SECOND);
    }
    await scan();
    await scan();
    expect(await versionsSent()).toEqual([spell("1.10.0"), spell("1.10.1"), spell("2.0.0")]);
    expect((await versionsSent("bob@example.com")).sort()).toEqual([prerelease, spell("2.0.0")].sort());
    expect(alerts("ada@example.com")).toHaveLength(1);
    const backport = { tag: spell("1.10.1"), bump: "patch", backport: !undated };
    const major = [
      { tag: spell("2.0.0"), bump: "major", prerelease: false },
      { tag: prerelease, prerelease: true },
    ];
    expect(await view()).toMatchObject({
      latest: spell("2.0.0"),
      repository: "github:acme/tools",
      releases: [
        // What one check finds undated is all of one date.
        ...(undated ? [...major, backport] : [backport, ...major]),
        { tag: spell("1.10.0"), bump: "minor", backport: false },
        { tag: spell("1.9.0"), bump: null },
      ],
    });
  });

  test("an unchanged project costs one reply, bodiless where upstream allows, on a thorough check too", async () => {
    await followed();
    standIn.requests.length = 0;
    await scan();
    advance(2 * DAY);
    await scan();
    expect(standIn.requests.map(({ status }) => status)).toEqual([...unchanged, ...unchanged]);
    expect((await rowOf(name)).thoroughCheckAt > new Date()).toBe(true);
  });

  test("a version that is taken back is withdrawn, is no news, and can return", async () => {
    const pkg = await followed();
    pkg.publish(spell("2.0.0"));
    await scan();
    pkg.publish(spell("2.0.1"));
    for (const version of [spell("2.0.0"), spell("2.0.1")]) pkg.withdraw(version);
    await scan();
    if (vanishes) {
      advance(HOUR + SECOND);
      await scan();
    }
    expect(await releaseOf(view, spell("2.0.0"))).toMatchObject({ withdrawn: true });
    expect((await view()).latest).toBe(spell("1.9.0"));
    if (pkg.restore) {
      pkg.restore(spell("2.0.0"));
      await scan();
      expect((await view()).latest).toBe(spell("2.0.0"));
    }
    expect(await versionsSent()).toEqual([spell("2.0.0")]);
  });

  test("a bad reply fails its project alone, and a bad item costs no other", async () => {
    const faults = { garbled: "garbled", dropped: "drop", broken: 500, missing: 404, removed: 410 };
    const [good, empty] = [await followed(), await followed("empty")];
    for (const word of Object.keys(faults)) await followed(word);
    for (const [word, fault] of Object.entries(faults))
      standIn.fail(fault, { when: (request) => request.name === nameOf(word), times: Infinity });
    empty.empty();
    good.addBadItem();
    good.publish(spell("2.0.0"));
    await scan();
    expect(await versionsSent()).toEqual([spell("2.0.0")]);
    for (const [word, health, cause] of [
      ["empty", "failing", /no versions/],
      ["garbled", "failing", /could not be read/],
      ["dropped", "failing", /connection failed/],
      ["broken", "failing", /answered 500/],
      ["missing", "gone", /is not on/],
      ["removed", "gone", /is not on/],
    ]) {
      const lastError = expect.stringMatching(cause);
      expect(await rowOf(nameOf(word))).toMatchObject({ health, lastError, latestTag: spell("1.9.0") });
    }
    await expect(
      lookUpProject(operator, parseProjectName(`${id}:${nameOf("nothing")}`)),
    ).rejects.toMatchObject({
      code: "package_not_found",
    });
  });

  test("a 429 pauses the source for as long as it says, and loses nothing", async () => {
    (await followed()).publish(spell("2.0.0"));
    standIn.fail({ retryAfter: 600 });
    await scan();
    standIn.requests.length = 0;
    advance(5 * MINUTE);
    await scan();
    expect([standIn.requests, (await rowOf(name)).health]).toEqual([[], "ok"]);
    advance(6 * MINUTE);
    await scan();
    expect(await versionsSent()).toEqual([spell("2.0.0")]);
  });

  test("keeps to its limit of requests in flight", async () => {
    standIn.latency = 100;
    const watches = Array.from({ length: inFlight + 8 }, (_, index) => ({
      ...firstWatch(nameOf(`p${index}`)),
      upstreamId: "known",
    }));
    await findSource(id).check(watches, createMeter("scan"));
    expect(new Set(standIn.requests.flatMap(({ name }) => name || [])).size).toBe(watches.length);
    expect(standIn.mostInFlight).toBeLessThanOrEqual(inFlight);
  });
});

describe("npm's own", () => {
  const view = () => viewProject("npm", "widget", {});
  const add = (name = "widget", options = {}) =>
    npm.addPackage(name, options).publish("1.0.0", { at: fromNow(-DAY) });

  test("names", () => {
    for (const [text, named] of [
      ["npm:react", "npm:react"],
      ["react@18.2.0", "npm:react"],
      ["@types/node", "npm:@types/node"],
      ["npm:@a/_b.js@next", "npm:@a/_b.js"],
      ["string_decoder", "npm:string_decoder"],
      ["JSONStream", "npm:JSONStream"],
      ["<https://www.npmjs.com/package/@types/node/v/20.0.0?activeTab=code>", "npm:@types/node"],
      ["npmjs.com/package/lodash.merge#usage", "npm:lodash.merge"],
      ["pkg:npm/%40angular/core@17.0.0?arch=x", "npm:@angular/core"],
      ["vercel/next.js", "github:vercel/next.js"],
      ["github:vercel/next.js", "github:vercel/next.js"],
      ...["npm:", "npm:..", "npm:a/b", "npm:@a/..", "npm:a?b", "a b", "a".repeat(215)].map((text) => [
        text,
        null,
      ]),
    ]) {
      const found = parseProjectName(text, "npm");
      expect([text, found && `${found.source.id}:${found.name}`]).toEqual([text, named]);
    }
    expect(parseProjectName("react")).toBeNull();
  });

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

  test("a version's tag", () => {
    const pkg = { name: "@acme/core", directory: "packages/kernel" };
    const find = (...tags) => findTag("acme/tools", pkg, "1.2.3", tags);
    for (const prefix of [
      "v",
      "",
      "release-",
      "tools-",
      "core@",
      "@acme/core@",
      "core-v",
      "packages/kernel/v",
    ])
      expect(find("v1.2.30", "cli@1.2.3", "v11.2.3", "v1.2.3-rc.1", `${prefix}1.2.3`)).toBe(`${prefix}1.2.3`);
    expect(find("v1.2.3", "core@1.2.3", "@acme/core@1.2.3")).toBe("@acme/core@1.2.3");
    expect(find("v1.2.3", "core@1.2.2")).toBeNull();
    expect(find("hardcore@1.2.3", "nightly-1.2.3")).toBeNull();
  });

  test("a rule for dist-tags hears of each version once, and never of a move back", async () => {
    const pkg = add();
    await follow("npm:widget", "all@example.com");
    await follow("npm:widget", "latest@example.com", { distTags: ["latest"] });
    await follow("npm:widget", "both@example.com", { distTags: ["latest", "next"] });
    pkg.publish("2.0.0-rc.1", { tag: "next" }).publish("1.5.0", { tag: "legacy" });
    await scan();
    pkg.publish("2.0.0", { tag: "next" });
    await scan();
    expect(await versionsSent("latest@example.com")).toEqual([]);
    for (const version of ["2.0.0", "1.5.0", "2.0.0"]) {
      pkg.tag("latest", version);
      await scan();
    }
    expect(await versionsSent("all@example.com")).toEqual(["1.5.0", "2.0.0"]);
    expect(await versionsSent("latest@example.com")).toEqual(["2.0.0"]);
    expect((await versionsSent("both@example.com")).sort()).toEqual(["2.0.0", "2.0.0-rc.1"]);
  });

  test("a deprecated version is marked, and is not the latest", async () => {
    const pkg = add().publish("1.1.0", { at: fromNow(-HOUR) });
    await follow("npm:widget");
    pkg.deprecate("1.1.0", "It loses data.");
    await scan();
    expect(await view()).toMatchObject({ latest: "1.0.0", releases: [{ deprecated: "It loses data." }, {}] });
    pkg.deprecate("1.1.0", "");
    await scan();
    expect([(await view()).latest, alerts()]).toEqual(["1.1.0", []]);
  });

  test("an unpublished package is gone, and its versions withdrawn", async () => {
    const pkg = add();
    await follow("npm:widget");
    pkg.unpublish();
    await scan();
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
      expect(verdictOn({ project, release, subscription, delivery }).reason).toBe("told_through");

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
});
