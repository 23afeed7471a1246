import { expect, test } from "vitest";
import { fillWith, labelsOf, longAgo, overEachApi, repo, ship, view } from "@/e2e/support/detection";
import {
  advance,
  alerts,
  follow,
  github,
  projectRow,
  scan,
  subjects,
  told,
  useWorld,
} from "@/e2e/support/world";
import { MINUTE, SECOND } from "@/lib/platform/clock";

useWorld();

overEachApi("nothing is missed", (token) => {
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
