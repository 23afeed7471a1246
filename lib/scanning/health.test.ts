import { beforeEach, describe, expect, test } from "vitest";
import {
  advance,
  alerts,
  follow,
  github,
  operator,
  projectRow,
  resend,
  scan,
  subjects,
  tokenIn,
  told,
  useWorld,
} from "@/e2e/support/world";
import { DAY, HOUR, MINUTE } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { previewProject } from "@/lib/projects/preview";
import { viewProject } from "@/lib/projects/view-project";
import { listRepositorySubscriptions } from "@/lib/subscriptions/list-subscriptions";
import { unsubscribe } from "@/lib/subscriptions/unsubscribe";

useWorld();

const followed = async (email = "ada@example.com") =>
  (await listRepositorySubscriptions(operator, email)).map(({ repo }) => repo);

async function scanFor(duration, step) {
  for (let passed = 0; passed <= duration; passed += step) {
    await scan();
    advance(step);
  }
}

describe.each([
  ["anonymous REST", ""],
  ["GraphQL", "test-token"],
])("over %s", (_, token) => {
  let repo;
  beforeEach(async () => {
    configure({ GITHUB_TOKEN: token });
    github.quota.anonymous.limit = 5000;
    repo = github.addRepo("acme/widget");
    repo.release("v1.0.0");
    await follow("acme/widget");
  });

  test("a moved repository is followed with its history, and the move and its release share one mail", async () => {
    repo.rename("globex/gadget");
    repo.release("v1.1.0");
    await scan();
    await scan();
    expect(subjects()).toEqual(["New release: globex/gadget v1.1.0"]);
    expect(alerts()[0].text).toContain("acme/widget");
    expect(await followed()).toEqual(["globex/gadget"]);
    expect((await viewProject("github", "globex/gadget", {})).releases).toHaveLength(2);
  });

  test("a change of case is no move", async () => {
    repo.rename("Acme/Widget");
    advance(2 * DAY);
    await scan();
    expect(await followed()).toEqual(["Acme/Widget"]);
    expect(alerts()).toEqual([]);
  });

  test("subscribing by the old name or the new one is one project", async () => {
    repo.rename("globex/gadget");
    await follow("globex/gadget", "bo@example.com");
    await scan();
    await follow("acme/widget", "cy@example.com");
    expect(await db().project.count()).toBe(1);
    expect(await followed("cy@example.com")).toEqual(["globex/gadget"]);
  });

  test("when someone else takes the old name, the original is followed by its id", async () => {
    repo.rename("globex/gadget");
    github.addRepo("acme/widget").release("v9.0.0");
    repo.release("v1.1.0");
    await scan();
    expect(told()).toEqual(["v1.1.0"]);
    expect(await followed()).toEqual(["globex/gadget"]);
  });

  test("two projects that turn out to be one are merged: each follower hears once, and every link still works", async () => {
    const successor = github.addRepo("acme/widget-next");
    await follow("acme/widget-next");
    await follow("acme/widget-next", "bo@example.com");
    repo.release("v1.1.0");
    successor.release("v2.0.0-alpha", { prerelease: true });
    successor.release("v2.0.0");
    await scan();
    const oldLink = tokenIn(
      alerts("ada@example.com").find(({ subject }) => subject.includes("widget-next")),
      "unsubscribe",
    );
    resend.reset();

    repo.remove();
    successor.rename("acme/widget");
    successor.release("v2.1.0");
    await scan();
    await scan();
    expect([told(), told("bo@example.com")]).toEqual([["v2.1.0"], ["v2.1.0"]]);
    expect([await followed(), await followed("bo@example.com")]).toEqual([["acme/widget"], ["acme/widget"]]);
    expect(await db().project.count({ where: { followedSince: { not: null } } })).toBe(1);

    await unsubscribe(oldLink);
    expect(await followed()).toEqual([]);
  });

  test.each([
    ["deleted", () => repo.remove(), /no longer available/],
    ["made private", () => (repo.private = true), /no longer available/],
    ["taken down", () => (repo.blocked = "dmca"), token ? /no longer available/ : /blocked/],
  ])(
    "a repository that is %s is hidden at once, and its subscribers are told once, after an hour",
    async (_, lose, subject) => {
      repo.release("v2.0.0", { body: "Secret plans" });
      lose();
      await scanFor(40 * MINUTE, 10 * MINUTE);
      await expect(viewProject("github", "acme/widget", {})).rejects.toThrow("Not found");
      expect(alerts()).toEqual([]);
      await scanFor(3 * DAY, 12 * HOUR);
      expect(subjects()).toEqual([expect.stringMatching(subject)]);
      expect(JSON.stringify(resend.mails)).not.toContain("v2.0.0");
    },
  );

  test("a repository that comes back is followed on, and can go blind again", async () => {
    for (const version of ["v1.1.0", "v1.2.0"]) {
      repo.private = true;
      await scanFor(2 * HOUR, HOUR);
      repo.private = false;
      await scan();
      expect((await projectRow("acme/widget")).health).toBe("ok");
      repo.release(version);
      await scan();
    }
    expect(told()).toEqual(["v1.1.0", "v1.2.0"]);
    expect(alerts()).toHaveLength(4);
  });

  test("an outage of hours tells nobody, and one of over a day tells once", async () => {
    let lift = github.fail(503, { times: Infinity });
    await scanFor(6 * HOUR, 10 * MINUTE);
    expect((await viewProject("github", "acme/widget", {})).failingSince).not.toBeNull();
    lift();
    await scan();
    expect(await viewProject("github", "acme/widget", {})).toMatchObject({ failingSince: null });
    expect(alerts()).toEqual([]);

    lift = github.fail(503, { times: Infinity });
    await scanFor(30 * HOUR, HOUR);
    expect(alerts()).toHaveLength(1);
  });

  test("one 404 in a long outage does not keep it from being told", async () => {
    repo.private = true;
    await scan();
    github.fail(503, { times: Infinity });
    await scanFor(30 * HOUR, HOUR);
    expect(alerts()).toHaveLength(1);
  });

  test("a project that nobody follows stops being shown, as nobody sees it turn private", async () => {
    github.addRepo("acme/glimpsed");
    await previewProject(operator, { project: "acme/glimpsed" });
    expect(await viewProject("github", "acme/glimpsed", {})).toMatchObject({ name: "acme/glimpsed" });
    advance(2 * HOUR);
    await expect(viewProject("github", "acme/glimpsed", {})).rejects.toThrow("Not found");
  });

  test("the reused name of a repository that has only tags tells nothing of the newcomer", async () => {
    const tagged = github.addRepo("acme/tagged");
    tagged.tag("v1.0.0");
    await follow("acme/tagged");
    await scan();
    tagged.rename("globex/tagged");
    github.addRepo("acme/tagged").release("v9.0.0");
    tagged.tag("v1.5.0");
    await scan();
    expect(told()).toEqual(["v1.5.0"]);
  });

  test("stable tags after nothing but a prerelease are pointed out", async () => {
    const tagged = github.addRepo("acme/tagged");
    tagged.release("v0.1.0-beta", { prerelease: true });
    await follow("acme/tagged");
    tagged.tag("v1.0.0");
    await scanFor(12 * DAY, 2 * DAY);
    expect(alerts().map(({ text }) => text)).toEqual([expect.stringContaining("v1.0.0")]);
  });

  test("an archived repository is shown as that", async () => {
    repo.archived = true;
    advance(2 * DAY);
    await scan();
    expect(await viewProject("github", "acme/widget", {})).toMatchObject({ archived: true });
  });

  test("tags that run ahead of releases for a week are pointed out once, to those who would miss them", async () => {
    await follow("acme/widget", "bo@example.com", { tags: true });
    await scan();
    repo.tag("v1.1.0");
    await scanFor(4 * DAY, 2 * DAY);
    expect(await viewProject("github", "acme/widget", {})).toMatchObject({
      tagAhead: "v1.1.0",
      latest: "v1.0.0",
    });
    expect(alerts("ada@example.com")).toEqual([]);
    await scanFor(10 * DAY, 2 * DAY);
    expect(alerts("ada@example.com").map(({ text }) => text)).toEqual([expect.stringContaining("v1.1.0")]);
    expect(alerts("bo@example.com")).toHaveLength(1);
  });
});
