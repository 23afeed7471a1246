import { beforeEach, describe, expect, test } from "vitest";
import {
  advance,
  alerts,
  follow,
  github,
  operator,
  projectRow,
  scan,
  subjects,
  tokenIn,
  told,
  useWorld,
} from "@/e2e/support/world";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { previewProject } from "@/lib/projects/preview";
import { viewProject } from "@/lib/projects/view-project";
import { unsubscribe } from "@/lib/subscriptions/unsubscribe";

useWorld();

const view = (name = "acme/widget") => viewProject("github", name, { limit: 100 });
const labelsOf = async (tag) => (await view()).releases.find((release) => release.tag === tag);
const longAgo = (days) => ({
  publishedAt: new Date(Date.now() - days * DAY),
  createdAt: new Date(Date.now() - days * DAY),
});

describe.each([
  ["anonymous REST", ""],
  ["GraphQL", "test-token"],
])("over %s", (_, token) => {
  let repo;
  const ship = (tag, options) => {
    advance(SECOND);
    repo.release(tag, options);
  };
  const fillWith = (count) => {
    for (let n = 0; n < count; n++) repo.release(`v0.${n}.0`, longAgo(2000 - n));
  };

  beforeEach(() => {
    configure({ GITHUB_TOKEN: token });
    github.quota.anonymous.limit = 5000;
    repo = github.addRepo("acme/widget");
  });

  describe("nothing is missed", () => {
    test("two releases between two scans are both told, in one mail, and the one that existed is not", async () => {
      ship("v1.0.0");
      await follow("acme/widget");
      await scan();
      expect(alerts()).toEqual([]);

      ship("v1.1.0", { body: "Adds **gears**." });
      ship("v1.2.0", { body: "Adds cogs." });
      await scan();
      await scan();
      expect(subjects()).toEqual(["New release: acme/widget v1.2.0 (and v1.1.0)"]);
      expect(alerts()[0].html).toMatch(/<strong[^>]*>gears/);
      expect(alerts()[0].text).toContain("Adds cogs.");
    });

    test("a release between the confirmation and the first scan is told", async () => {
      ship("v1.0.0");
      await follow("acme/widget");
      ship("v1.0.1");
      await scan();
      expect(subjects()).toEqual(["New release: acme/widget v1.0.1"]);
    });

    test("a stable release and a beta a minute apart are each told to who wants them", async () => {
      await follow("acme/widget");
      await follow("acme/widget", "bo@example.com", { prereleases: true });
      ship("v1.0.0");
      advance(MINUTE);
      ship("v1.1.0-beta.1", { prerelease: true });
      await scan();
      expect(told()).toEqual(["v1.0.0"]);
      expect(told("bo@example.com").sort()).toEqual(["v1.0.0", "v1.1.0-beta.1"]);
    });

    test("a backport is told as one, and does not become the latest", async () => {
      ship("v2.5.12");
      ship("v2.6.4");
      await follow("acme/widget");
      ship("v2.5.13");
      await scan();
      expect(told()).toEqual(["v2.5.13"]);
      expect(alerts()[0].text).toMatch(/backport/i);
      expect(await labelsOf("v2.5.13")).toMatchObject({ backport: true, bump: "patch" });
      expect((await view()).latest).toBe("v2.6.4");
    });

    test("an old date-like tag neither silences new releases nor is the latest", async () => {
      repo.release("20150213.1", longAgo(3000));
      ship("v1.0.0");
      await follow("acme/widget");
      ship("v1.1.0");
      await scan();
      expect(told()).toEqual(["v1.1.0"]);
      expect((await view()).latest).toBe("v1.1.0");
    });

    test.each([2, 40])(
      "a draft published after %i newer releases is told then, and never shown before",
      async (count) => {
        repo.release("v0.99.0", { ...longAgo(2500), draft: true });
        fillWith(count);
        await follow("acme/widget");
        await scan();
        expect(JSON.stringify(await view())).not.toContain("v0.99.0");
        advance(SECOND);
        repo.publish("v0.99.0");
        await scan();
        expect(told()).toEqual(["v0.99.0"]);
      },
    );

    test("a release made for an old commit, far down the list, is told", async () => {
      fillWith(60);
      await follow("acme/widget");
      ship("v0.3.1", { createdAt: longAgo(1996.5).createdAt, makeLatest: false });
      await scan();
      expect(told()).toEqual(["v0.3.1"]);
    });

    test("a burst larger than a page is told in full, in one mail", async () => {
      fillWith(120);
      await follow("acme/widget");
      const tags = Array.from({ length: 130 }, (_, n) => `v1.0.${n}`);
      tags.forEach((tag) => ship(tag));
      await scan();
      expect(alerts()).toHaveLength(1);
      expect(told().sort()).toEqual(tags.sort());
    });

    test("a promoted prerelease is told once, to those who had not heard of it", async () => {
      await follow("acme/widget");
      await follow("acme/widget", "bo@example.com", { prereleases: true });
      ship("v3.0.0", { prerelease: true });
      await scan();
      expect(told()).toEqual([]);
      for (const prerelease of [false, true, false]) {
        repo.edit("v3.0.0", { prerelease, body: "Ready for all." });
        await scan();
      }
      expect(told()).toEqual(["v3.0.0"]);
      expect(alerts("ada@example.com")[0].text).toContain("Ready for all.");
      expect(told("bo@example.com")).toEqual(["v3.0.0"]);
    });

    test("a repository with no releases is followed by its tags, whatever their commits' dates", async () => {
      repo.tag("v1.0.0");
      await follow("acme/widget");
      repo.tag("v1.1.0", { commitDate: longAgo(400).createdAt });
      await scan();
      await scan();
      expect(told()).toEqual(["v1.1.0"]);
      expect((await view()).latest).toBe("v1.1.0");
    });

    test("a new tag is told though over a thousand others sort before it", async () => {
      for (let n = 0; n < 1100; n++) repo.tag(`zeta/v1.${n}.0`, { commitDate: longAgo(1200 - n).createdAt });
      await follow("acme/widget");
      repo.tag("api/v1.0.0");
      await scan();
      expect(told()).toEqual(["api/v1.0.0"]);
    });

    test("a burst is told in full though a rolling release is made again on top of it", async () => {
      fillWith(5);
      ship("nightly", { prerelease: true });
      await follow("acme/widget");
      for (let n = 0; n < 130; n++) ship(`v1.0.${n}`);
      repo.deleteRelease("nightly");
      ship("nightly", { prerelease: true });
      await scan();
      expect(told()).toHaveLength(130);
    });

    test("one project's error does not stop the others", async () => {
      for (const name of ["acme/a", "acme/b", "acme/widget"]) {
        if (name !== "acme/widget") github.addRepo(name);
        await follow(name);
      }
      github.repo("acme/a").remove();
      github.fail(token ? { repository: "acme/b" } : 500, {
        times: Infinity,
        when: ({ path, kind }) => kind === "graphql" || path.includes("acme/b"),
      });
      ship("v1.0.0");
      await scan();
      expect(told()).toEqual(["v1.0.0"]);
      expect((await projectRow("acme/a")).health).toBe("gone");
      expect((await projectRow("acme/b")).health).toBe("failing");
    });
  });

  describe("nothing is stale or repeated", () => {
    test("a release from before the confirmation is not told to a newcomer, though others hear it", async () => {
      await follow("acme/widget");
      ship("v1.0.0");
      advance(2 * SECOND);
      await follow("acme/widget", "bo@example.com");
      await scan();
      expect(told()).toEqual(["v1.0.0"]);
      expect(told("bo@example.com")).toEqual([]);
    });

    test.each(["release", "tag"])(
      "a %s from a spell with no followers is a silent baseline",
      async (make) => {
        await follow("acme/widget");
        repo[make]("v1.0.0");
        await scan();
        await unsubscribe(tokenIn(alerts()[0], "unsubscribe"));
        repo[make]("v1.1.0");
        await follow("acme/widget");
        await scan();
        repo[make]("v1.2.0");
        await scan();
        expect(told()).toEqual(["v1.0.0", "v1.2.0"]);
      },
    );

    test("when GitHub is down at the confirmation, the first scan takes the baseline", async () => {
      repo.tag("v1.0.0");
      await previewProject(operator, { project: "acme/widget" });
      repo.tag("v1.1.0");
      const lift = github.fail(500, { times: Infinity });
      await follow("acme/widget");
      lift();
      ship("v2.0.0");
      await scan();
      expect(told()).toEqual(["v2.0.0"]);
    });

    test("old tags that deeper paging reaches are silent, and a new one among them is told", async () => {
      for (let n = 0; n < 250; n++) repo.tag(`v1.${n}.0`, { commitDate: longAgo(1000 - n).createdAt });
      await follow("acme/widget");
      repo.tag("v1.200.1", { commitDate: longAgo(799.5).createdAt });
      await scan();
      await scan();
      expect(told()).toEqual(["v1.200.1"]);
      expect((await view()).releases).toHaveLength(100);
    });

    test("tags that all vanish for one check are not news when they return, nor do they hide one that is", async () => {
      const tags = Array.from({ length: 150 }, (_, n) => [
        `v1.${n}.0`,
        { commitDate: longAgo(500 - n).createdAt },
      ]);
      for (const tag of tags) repo.tag(...tag);
      await follow("acme/widget");
      for (const [name] of tags) repo.deleteTag(name);
      await scan();
      for (const tag of tags) repo.tag(...tag);
      await scan();
      github.graphqlRefused = true;
      repo.tag("v2.0.0");
      await scan();
      expect(told()).toEqual(["v2.0.0"]);
    });

    test("an edited or re-created release is not news", async () => {
      ship("v1.0.0");
      await follow("acme/widget");
      repo.edit("v1.0.0", { name: "Renamed", body: "Edited" });
      await scan();
      repo.deleteRelease("v1.0.0");
      ship("v1.0.0");
      await scan();
      expect(alerts()).toEqual([]);
    });

    test.each([3, 150])(
      "among %i, a release that vanishes is withdrawn after an hour, and its return is not news",
      async (count) => {
        fillWith(count);
        await follow("acme/widget");
        ship("v1.0.0");
        await scan();
        repo.deleteRelease("v1.0.0");
        await scan();
        advance(50 * MINUTE);
        await scan();
        expect((await view()).latest).toBe("v1.0.0");

        advance(HOUR - 49 * MINUTE);
        await scan();
        expect(await labelsOf("v1.0.0")).toMatchObject({ withdrawn: true });
        expect((await view()).latest).toBe(`v0.${count - 1}.0`);

        ship("v1.0.0");
        await scan();
        expect(await labelsOf("v1.0.0")).toMatchObject({ withdrawn: false });
        expect(told()).toEqual(["v1.0.0"]);
      },
    );

    test("a prerelease is held back by its flag or by its own words", async () => {
      await follow("acme/widget");
      ship("v0.1.0", { prerelease: true });
      ship("0.2.0rc1");
      ship("0.3.0rc1", { prerelease: true });
      await scan();
      repo.edit("0.3.0rc1", { prerelease: false });
      await scan();
      expect(alerts()).toEqual([]);
    });

    test("rolling tags are silent unless asked for, and then told once for each change", async () => {
      ship("v4.0.0");
      await follow("acme/widget");
      await follow("acme/widget", "bo@example.com", { rolling: true });
      await scan();
      ship("nightly", { prerelease: true, assets: ["widget.zip"] });
      repo.tag("v4");
      await scan();
      expect(told("bo@example.com").sort()).toEqual(["nightly", "v4"]);

      repo.edit("nightly", { body: "Only the notes changed." });
      await scan();
      expect(alerts("bo@example.com")).toHaveLength(1);

      advance(MINUTE);
      repo.replaceAssets("nightly");
      await scan();
      repo.tag("v4");
      await scan();
      await scan();
      expect(told("bo@example.com").slice(2)).toEqual(["nightly", "v4"]);
      expect(told()).toEqual([]);
    });

    test("a tag that becomes a release is told once: as the tag to those who asked, else as the release", async () => {
      ship("v1.0.0");
      await follow("acme/widget");
      await follow("acme/widget", "bo@example.com", { tags: true });
      await scan();
      repo.tag("v1.1.0");
      await scan();
      expect([told(), told("bo@example.com")]).toEqual([[], ["v1.1.0"]]);
      ship("v1.1.0");
      await scan();
      expect([told(), told("bo@example.com")]).toEqual([["v1.1.0"], ["v1.1.0"]]);
    });
  });

  test("each subscription hears what its own rule lets through", async () => {
    ["v1.0.0", "v2.0.0", "gopls/v0.1.0"].forEach((tag) => ship(tag));
    const expected = [
      [{ bump: "minor" }, ["v2.1.0", "v3.0.0", "gopls/v0.2.0", "extra/v1.0.0"]],
      [{ bump: "major" }, ["v3.0.0", "extra/v1.0.0"]],
      [{ streams: ["gopls"] }, ["gopls/v0.2.0"]],
      [{ streams: [""], range: "1.x" }, ["v1.0.1"]],
      [{ include: "^V2\\.", exclude: "\\.0$" }, ["v2.0.1"]],
    ];
    for (const [index, [rule]] of expected.entries())
      await follow("acme/widget", `rule${index}@example.com`, rule);
    for (const tag of ["v1.0.1", "v2.0.1", "v2.1.0", "v3.0.0", "gopls/v0.2.0", "extra/v1.0.0"]) {
      ship(tag);
      await scan();
    }
    expect(expected.map(([rule], index) => [rule, told(`rule${index}@example.com`)])).toEqual(expected);
  });
});
