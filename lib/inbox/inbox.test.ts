import { beforeEach, describe, expect, test } from "vitest";
import { storeProject, storeSubscription } from "@/e2e/support/inbox";
import { createMember } from "@/e2e/support/members";
import { advance, github, scan, useWorld } from "@/e2e/support/world";
import { editFollowing } from "@/lib/following/edit-following";
import { follow } from "@/lib/following/follow";
import { ago, HOUR, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { countUnread } from "./count-unread";
import { listInbox } from "./list-inbox";
import { markAllRead, markRelease } from "./mark-read";
import { requestNotes, viewRelease } from "./view-release";

useWorld({ GITHUB_TOKEN: "test-token" });

let ada;
beforeEach(async () => {
  ada = await createMember();
});

async function followed(name, releases, { facts = {}, ...subscription } = {}) {
  const project = await storeProject(name, releases, facts);
  await storeSubscription(ada.inboxId, project, subscription);
  return project;
}

const tags = async (query = {}, actor = ada.actor) =>
  (await listInbox(actor, ada.workspaceId, query)).items.map(({ tag }) => tag);

// Each of these makes lib/inbox/timeline.ts take another way, and all must give the same answers.
describe.each([
  ["a few projects", 0, 0],
  ["many projects", 60, 0],
  ["many projects, behind others' newer releases", 60, 2100],
])("following %s", (_, quietProjects, othersReleases) => {
  beforeEach(async () => {
    await db().$executeRaw`
      WITH quiet AS (
        INSERT INTO "Project" (source, key, name, url) SELECT 'github', n, n, '' FROM generate_series(1, ${quietProjects}::int) n RETURNING id
      )
      INSERT INTO "Subscription" ("projectId", "destinationId", status, "confirmedAt") SELECT id, ${ada.inboxId}, 'active', now() FROM quiet`;
    const others = Array.from({ length: othersReleases + 1 }, (_, n) => ({
      tag: `x${n}`,
      notes: "faster",
      hoursAgo: 0,
    }));
    await storeProject("others/busy", others);
  });

  test("it shows each release once, newest first, page by page", async () => {
    const project = await followed("acme/tool", [
      { tag: "undated", publishedAt: null },
      { tag: "old", hoursAgo: 90 },
      ...["a", "b", "c"].map((tag) => ({ tag, publishedAt: new Date(Date.UTC(2100, 0)) })),
      { tag: "bare", bare: true },
      { tag: "nightly", rolling: true },
    ]);
    await storeSubscription(ada.emailId, project);
    await followed("acme/paused", [{ tag: "paused", hoursAgo: 2 }], { status: "paused" });
    await followed("acme/tags", [{ tag: "only-tags", bare: true, hoursAgo: 3 }], {
      facts: { hasReleases: false },
    });
    await followed("acme/asked", [{ tag: "asked", bare: true, hoursAgo: 4 }], { rule: { tags: true } });
    await followed("acme/rolls", [{ tag: "edge", bare: true, rolling: true, hoursAgo: 5 }], {
      rule: { rolling: true },
    });
    for (const status of ["pending", "ended"])
      await followed(`acme/${status}`, [{ tag: status }], { status });
    for (const health of ["gone", "blocked"])
      await followed(`acme/${health}`, [{ tag: health }], { facts: { health } });

    const pages = [];
    for (let after; after !== null;) {
      const page = await listInbox(ada.actor, ada.workspaceId, { limit: 2, after });
      pages.push(page.items.map(({ tag }) => tag).join(" "));
      after = page.next;
    }
    expect(pages).toEqual(["c b", "a paused", "only-tags asked", "edge old", "undated"]);
  });

  test("it filters and searches", async () => {
    const { id: projectId } = await followed("acme/next.js", [
      { tag: "v2.0.0-rc.1", bump: "major", prerelease: true, title: "Turbo", hoursAgo: 1 },
      { tag: "v1.4.0", bump: "minor", notes: "Builds are **faster** in Zürich.", hoursAgo: 2 },
    ]);
    await followed("zed/editor", [{ tag: "core@3.0.0", bump: "major", hoursAgo: 3 }]);

    expect(await tags({ bump: "major" })).toEqual(["v2.0.0-rc.1", "core@3.0.0"]);
    expect(await tags({ bump: "major", prereleases: "hide" })).toEqual(["core@3.0.0"]);
    expect(await tags({ prereleases: "only" })).toEqual(["v2.0.0-rc.1"]);
    expect(await tags({ projectId })).toEqual(["v2.0.0-rc.1", "v1.4.0"]);
    for (const q of ["FAST", "1.4", "v1.4.0", "acme/next faster", "Zürich"])
      expect(await tags({ q }), q).toEqual(["v1.4.0"]);
    expect(await tags({ q: "turbo" })).toEqual(["v2.0.0-rc.1"]);
    expect(await tags({ q: "core 3" })).toEqual(["core@3.0.0"]);
    for (const q of ["turbo faster", "' & !(\\ :*", "nothing"]) expect(await tags({ q }), q).toEqual([]);
    await expect(tags({ q: "no\0thing" })).rejects.toMatchObject({ code: "invalid_input" });
  });

  test("only what came after following starts unread, and marks are each member's own", async () => {
    const { releases } = await followed("acme/tool", [
      { tag: "before", hoursAgo: 48 },
      { tag: "one", hoursAgo: 3 },
      { tag: "two", hoursAgo: 2 },
    ]);
    const bob = await createMember("bob@example.com");
    await db().member.create({ data: { workspaceId: ada.workspaceId, userId: bob.user.id, role: "member" } });
    const unread = (actor = ada.actor) => tags({ unread: "true" }, actor);
    expect(await unread()).toEqual(["two", "one"]);

    await markRelease(ada.actor, ada.workspaceId, releases[2].id, { unread: false });
    await markRelease(ada.actor, ada.workspaceId, releases[0].id, { unread: true });
    expect(await unread()).toEqual(["one", "before"]);
    expect(await tags({ unread: "true", q: "tool" })).toEqual(["one", "before"]);
    expect(await countUnread(ada.actor, ada.workspaceId)).toEqual({ unread: 2 });

    await markAllRead(ada.actor, ada.workspaceId);
    await followed("acme/later", [{ tag: "later", hoursAgo: 9 }]);
    expect(await unread()).toEqual(["later"]);
    expect(await unread(bob.actor)).toEqual(["two", "one", "later"]);
  });
});

test("pausing and resuming leaves unread what was", async () => {
  github.addRepo("acme/tool").release("v1", { publishedAt: ago(HOUR) });
  await followed("acme/tool", [{ tag: "v1" }]);
  for (const action of ["pause", "resume", "pause", "resume"])
    await editFollowing(ada.actor, ada.workspaceId, { action, filter: {} });
  expect(await tags({ unread: "true" })).toEqual(["v1"]);
});

test("a prerelease that was read is unread again once it is promoted", async () => {
  const repo = github.addRepo("acme/tool");
  repo.release("v1.0.0");
  await follow(ada.actor, ada.workspaceId, { projects: "acme/tool" });
  advance(MINUTE);
  const release = repo.release("v2.0.0", { prerelease: true });
  await scan();
  await markAllRead(ada.actor, ada.workspaceId);
  expect(await tags({ unread: "true" })).toEqual([]);
  release.prerelease = false;
  await scan();
  expect(await tags({ unread: "true" })).toEqual(["v2.0.0"]);
});

test("a renamed project is found by its new name alone", async () => {
  const { id } = await followed("acme/before", [{ tag: "v1" }]);
  await db().project.update({ where: { id }, data: { name: "acme/after" } });
  expect([await tags({ q: "before" }), await tags({ q: "after" })]).toEqual([[], ["v1"]]);
});

test("missing notes are fetched once, when asked for, and can then be searched", async () => {
  github.addRepo("acme/tool").release("v1", { body: "**Quicker** <script>alert(1)</script>" });
  const [{ id }] = (await followed("acme/tool", [{ tag: "v1", notes: null }])).releases;
  expect((await viewRelease(ada.actor, ada.workspaceId, id)).notes).toBeNull();

  const { notes } = await requestNotes(ada.actor, ada.workspaceId, id);
  expect(notes.html).toMatch(/^<p><strong>Quicker<\/strong> ?<\/p>$/);
  github.reset();
  expect((await requestNotes(ada.actor, ada.workspaceId, id)).notes).toEqual(notes);
  expect(await tags({ q: "quicker" })).toEqual(["v1"]);
});

test("fetching notes is throttled", async () => {
  const [{ id }] = (await followed("acme/tool", [{ tag: "v1", notes: null }])).releases;
  await db().throttle.create({
    data: { key: `notes:user ${ada.user.id}`, fullAt: new Date(Date.UTC(2100, 0)) },
  });
  await expect(requestNotes(ada.actor, ada.workspaceId, id)).rejects.toMatchObject({ code: "rate_limited" });
});

test("what another workspace follows is not found, and a bad cursor is refused", async () => {
  const project = await followed("acme/tool", [{ tag: "v1" }]);
  const { actor, workspaceId } = await createMember("eve@example.com");
  for (const ask of [
    () => listInbox(actor, ada.workspaceId, {}),
    () => listInbox(actor, workspaceId, { projectId: project.id }),
    () => viewRelease(actor, workspaceId, project.releases[0].id),
    () => markRelease(actor, workspaceId, project.releases[0].id, { unread: true }),
  ]) {
    await expect(ask()).rejects.toMatchObject({ code: "not_found" });
  }
  await expect(tags({ after: "1_99999999999" })).rejects.toMatchObject({ code: "invalid_input" });
});
