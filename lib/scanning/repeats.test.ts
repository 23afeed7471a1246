import { expect, test } from "vitest";
import { fillWith, labelsOf, longAgo, overEachApi, repo, ship, view } from "@/e2e/support/detection";
import {
  advance,
  alerts,
  follow,
  github,
  operator,
  scan,
  tokenIn,
  told,
  useWorld,
} from "@/e2e/support/world";
import { HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { previewProject } from "@/lib/projects/preview";
import { unsubscribe } from "@/lib/subscriptions/unsubscribe";

useWorld();

overEachApi("nothing is stale or repeated", () => {
  test("a release from before the confirmation is not told to a newcomer, though others hear it", async () => {
    await follow("acme/widget");
    ship("v1.0.0");
    advance(2 * SECOND);
    await follow("acme/widget", "bo@example.com");
    await scan();
    expect(told()).toEqual(["v1.0.0"]);
    expect(told("bo@example.com")).toEqual([]);
  });

  test.each(["release", "tag"])("a %s from a spell with no followers is a silent baseline", async (make) => {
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
  });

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
