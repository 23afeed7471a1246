import { describe, expect, test } from "vitest";
import { addFollowedProjects } from "@/e2e/support/projects";
import { advance, follow, github, operator, scan, told, useWorld, visitor } from "@/e2e/support/world";
import { HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { config, configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { previewProject } from "@/lib/projects/preview";
import { github as source } from "@/lib/sources/github";
import { tick } from "@/lib/tick/tick";
import { measureCapacity } from "./capacity";

useWorld();

const withToken = () => configure({ GITHUB_TOKEN: "test-token" });

async function followMany(count) {
  const repos = await addFollowedProjects(config().DATABASE_URL, github, count);
  await scan();
  github.requests.length = 0;
  advance(SECOND);
  return repos;
}

describe("batches", () => {
  test("300 unchanged repositories take a handful of requests, and no notes are asked for", async () => {
    withToken();
    await followMany(300);
    expect((await scan()).scan).toMatchObject({ checked: 300, failed: 0, events: 0 });
    expect(github.requests.length).toBeLessThanOrEqual(4);
    expect(github.requests.some(({ query }) => query.includes("release(tagName"))).toBe(false);
  });

  test("the notes of new releases in many repositories take one more request", async () => {
    withToken();
    const repos = await followMany(40);
    for (const repo of repos.slice(0, 10)) repo.release("v9.0.0", { body: `Notes of ${repo.fullName}` });
    expect((await scan()).scan.events).toBe(10);
    expect(github.requests.map(({ repositories }) => repositories)).toEqual([40, 10]);
    expect(await db().release.count({ where: { notes: { startsWith: "Notes of" } } })).toBe(10);
  });

  test("a batch that times out is halved, and later batches stay smaller", async () => {
    withToken();
    const repos = await followMany(100);
    github.graphqlTimeoutAbove = 30;
    repos.at(-1).release("v9.0.0");
    expect((await scan()).scan).toMatchObject({ checked: 100, failed: 0, events: 1 });
    github.requests.length = 0;
    await scan();
    expect(github.requests.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  });

  test("a repository that sinks every query it is in moves to REST, and leaves the batch size alone", async () => {
    withToken();
    const repos = await followMany(100);
    const heavy = repos[37];
    github.fail(502, {
      times: Infinity,
      when: ({ kind, names }) => kind === "graphql" && names.includes(heavy.fullName),
    });
    heavy.release("v9.0.0");
    expect((await scan()).scan).toMatchObject({ checked: 100, failed: 0, events: 1 });
    github.requests.length = 0;
    await scan();
    expect(github.requests.filter(({ kind }) => kind === "graphql")).toMatchObject([
      { status: 200, repositories: 99 },
    ]);
  });

  test.each([502, "drop", "garbled", "endless"])(
    "an outage (%s) costs two requests a batch, and the retry comes in seconds",
    async (fault) => {
      withToken();
      const [repo] = await followMany(50);
      const lift = github.fail(fault, { times: Infinity });
      repo.release("v9.0.0");
      expect((await scan()).scan).toMatchObject({ failed: 50 });
      expect(github.requests).toHaveLength(2);
      lift();
      advance(6 * SECOND);
      expect((await tick()).scan).toMatchObject({ checked: 50, failed: 0, events: 1 });
    },
  );

  test("when only queries for repositories fail, they are not taken apart, nor moved to REST", async () => {
    withToken();
    await followMany(50);
    github.fail(502, { times: Infinity, when: ({ repositories }) => repositories > 0 });
    expect((await scan()).scan.failed).toBe(50);
    expect(github.requests.length).toBeLessThanOrEqual(10);
  });
});

describe("fallbacks", () => {
  test.each([
    ["GraphQL is refused", () => (github.graphqlRefused = true), true],
    ["the token is revoked", () => (github.tokens = []), false],
    ["an IP allow list shuts the token out", (repo) => (repo.ipAllowList = true), false],
  ])("releases are told over REST when %s", async (_, refuse, authenticated) => {
    withToken();
    const repo = github.addRepo("acme/widget");
    repo.release("v1.0.0");
    await follow("acme/widget");
    refuse(repo);
    repo.release("v1.1.0");
    await scan();
    expect(told()).toEqual(["v1.1.0"]);
    github.requests.length = 0;
    await scan();
    expect(new Set(github.requests.map((request) => `${request.kind} ${request.authenticated}`))).toEqual(
      new Set([`rest ${authenticated}`]),
    );
  });

  test("over REST too, what the token sees of a private repository stays unseen", async () => {
    withToken();
    github.graphqlRefused = true;
    const repo = github.addRepo("acme/widget");
    await follow("acme/widget");
    repo.private = true;
    repo.release("v1.1.0");
    await scan();
    expect(await db().release.count()).toBe(0);
  });

  test("with no token an unchanged repository is one conditional request", async () => {
    github.addRepo("acme/widget").release("v1.0.0");
    await follow("acme/widget");
    github.requests.length = 0;
    await scan();
    expect(github.requests).toMatchObject([{ status: 304, authenticated: false }]);
  });

  test("a repository that nobody has confirmed is not checked", async () => {
    github.addRepo("acme/widget");
    await previewProject(operator, { project: "acme/widget" });
    expect((await scan()).scan.checked).toBe(0);
  });
});

describe("rate limits", () => {
  test.each([
    ["anonymous", "", "RATE_LIMITED"],
    ["graphql", "test-token", "RATE_LIMITED"],
    ["graphql", "test-token", "RATE_LIMIT"],
  ])("a spent %s quota stops the scan until its reset (%#)", async (quota, token, type) => {
    configure({ GITHUB_TOKEN: token });
    github.graphqlLimitType = type;
    const repos = await followMany(3);
    Object.assign(github.quota[quota], { remaining: 0, resetAt: Date.now() + 20 * MINUTE });
    repos[2].release("v9.0.0");
    await scan();
    advance(19 * MINUTE);
    await scan();
    expect(github.requests).toHaveLength(1);
    expect(await db().project.count({ where: { health: "ok" } })).toBe(3);
    advance(62 * SECOND);
    expect((await tick()).scan).toMatchObject({ checked: 3, events: 1 });
  });

  test.each([
    ["", { secondaryLimit: 403, retryAfter: 300 }, 300],
    ["", { secondaryLimit: 429 }, 60],
    ["test-token", { secondaryLimit: 200 }, 60],
    ["test-token", { secondaryLimit: 403, retryAfter: 300 }, 300],
  ])("a secondary limit is waited out (%#)", async (token, fault, seconds) => {
    configure({ GITHUB_TOKEN: token });
    await followMany(3);
    github.fail(fault);
    await scan();
    advance((seconds - 5) * SECOND);
    await scan();
    expect(github.requests).toHaveLength(1);
    advance(6 * SECOND);
    expect((await tick()).scan.checked).toBe(3);
  });

  test("after a limit, those that waited longest go first", async () => {
    const names = (await followMany(4)).map(({ fullName }) => fullName);
    github.fail({ secondaryLimit: 429 }, { when: ({ path }) => path.includes(names[2]) });
    await scan();
    const checked = github.requests.filter(({ status }) => status === 304).map(({ names }) => names[0]);
    advance(2 * MINUTE);
    github.requests.length = 0;
    await scan();
    expect(
      github.requests
        .map(({ names }) => names[0])
        .slice(4 - checked.length)
        .sort(),
    ).toEqual(checked.sort());
  });

  test("scans leave half the quota to people who are subscribing", async () => {
    await followMany(3);
    for (let round = 0; round < 20; round++) await scan();
    expect(github.quota.anonymous.used).toBeLessThanOrEqual(30);
    github.addRepo("acme/new");
    expect(await previewProject(visitor(), { project: "acme/new" })).toMatchObject({ name: "acme/new" });
  });

  test("strangers, from however many addresses, leave the scans their half", async () => {
    github.addRepo("acme/widget").release("v1.0.0");
    await follow("acme/widget");
    const answers = [];
    for (let n = 0; n < 60; n++) {
      answers.push(
        await previewProject(visitor(`203.0.113.${n}`), { project: `acme/guess-${n}` }).catch(
          ({ code }) => code,
        ),
      );
    }
    expect(new Set(answers)).toEqual(new Set(["repository_not_found", "rate_limited"]));
    expect(github.quota.anonymous.remaining).toBeGreaterThanOrEqual(26);
    expect((await scan()).scan.checked).toBe(1);
  });

  test("scans use under half of GitHub's time allowance", async () => {
    withToken();
    await followMany(3);
    await db().scanSpend.updateMany({ data: { ms: 30 * SECOND } });
    configure({ TICK_BUDGET: "1s" });
    expect((await scan()).scan.checked).toBe(0);
    advance(63 * SECOND);
    expect((await tick()).scan.checked).toBe(3);
  });
});

describe("polling", () => {
  test("with room to spare, a project is checked as often as SCAN_INTERVAL allows and no more", async () => {
    withToken();
    await followMany(3);
    let checked = 0;
    for (let passed = 0; passed < 20 * MINUTE; passed += 10 * SECOND) {
      checked += (await tick()).scan.checked;
      advance(10 * SECOND);
    }
    expect(checked / 3).toBeOneOf([9, 10]);
  });

  test("the anonymous quota is spread over the hour, and its capacity is known", async () => {
    await followMany(8);
    advance(2 * HOUR);
    await scan();
    const { carries, intervals } = await measureCapacity(source);
    expect(carries).toBeOneOf([3, 4]);
    expect((8 * HOUR) / intervals.quiet).toBeLessThanOrEqual(30);
  });

  test("thousands of projects are counted once in a while, and a few every time", async () => {
    const followedAfterAdding = async (count) => {
      await db().$executeRaw`
        INSERT INTO "Project" (source, key, name, url, "dueAt")
        SELECT 'github', gen_random_uuid(), '', '', 'epoch' FROM generate_series(1, ${count}::int)`;
      return (await measureCapacity(source)).followed;
    };
    expect(await followedAfterAdding(1)).toBe(1);
    expect(await followedAfterAdding(1999)).toBe(2000);
    expect(await followedAfterAdding(1)).toBe(2000);
    advance(3 * MINUTE);
    expect(await followedAfterAdding(0)).toBe(2001);
  });
});
