// Both feeds, through their routes.
import { parseAtomFeed } from "feedsmith";
import { beforeEach, describe, expect, test } from "vitest";
import { GET as getProjectFeed } from "@/app/feeds/projects/[source]/[...name]/route";
import { GET as getWorkspaceFeed } from "@/app/feeds/workspaces/[token]/route";
import { storeProject, storeSubscription } from "@/e2e/support/inbox";
import { createMember } from "@/e2e/support/members";
import { advance, github, scan, useWorld } from "@/e2e/support/world";
import { follow } from "@/lib/following/follow";
import { ago, DAY, HOUR, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { changeSettings } from "@/lib/site/change-settings";
import { removeMember } from "@/lib/workspaces/members";
import { makeFeedLink, revokeFeedLink, viewFeedLink } from "./feed-link";

useWorld({ GITHUB_TOKEN: "test-token" });

async function read(handler, params, query = "", headers = {}) {
  const response = await handler(new Request(`http://localhost:3000/${query}`, { headers }), { params });
  const text = await response.text();
  const entries = response.status === 200 ? (parseAtomFeed(text).entries ?? []) : [];
  const tags = entries.map(({ title }) => title.value.split(" ")[1]);
  return { status: response.status, headers: response.headers, text, entries, tags };
}

describe("a project's feed", () => {
  const feed = (query?, name = "acme/tool", headers?) =>
    read(getProjectFeed, { source: "github", name: name.split("/") }, query, headers);

  test("takes its rule from the query, has safe notes, and answers 304", async () => {
    const repo = github.addRepo("acme/tool");
    repo.release("v1.0.0", { publishedAt: ago(9 * DAY) });
    repo.release("v1.0.1", { publishedAt: ago(8 * DAY) });
    repo.release("v1.1.0", {
      publishedAt: ago(2 * DAY),
      body: "[Guide](docs/a.md) <script>x()</script> ]]> \b",
    });
    repo.release("v2.0.0-rc.1", { publishedAt: ago(DAY), prerelease: true });

    const { tags, entries, headers } = await feed();
    expect(tags).toEqual(["v1.1.0", "v1.0.1", "v1.0.0"]);
    expect(entries[0].content.value).toContain('href="https://github.com/acme/tool/blob/v1.1.0/docs/a.md"');
    expect(entries[0].content.value).not.toContain("<script");
    expect((await feed("", "acme/tool", { "if-none-match": headers.get("etag") })).status).toBe(304);
    expect((await feed("?bump=minor&prereleases=on")).tags).toEqual(["v2.0.0-rc.1", "v1.1.0", "v1.0.0"]);
    expect((await feed("?coolingDays=3&prereleases=false")).tags).toEqual(["v1.0.1", "v1.0.0"]);
    for (const query of ["?bump=huge", "?rolling=on"]) expect((await feed(query)).status).toBe(400);
  });

  test("with no follower, is read again hourly, keeps ids and dates, and fails aloud", async () => {
    const repo = github.addRepo("acme/tool");
    for (const tag of ["v1.10.0", "v1.9.0"]) repo.tag(tag);
    const before = await feed();
    expect(before.tags).toEqual(["v1.10.0", "v1.9.0"]);

    repo.tag("v2.0.0");
    repo.rename("acme/renamed");
    const requests = github.requests.length;
    advance(30 * MINUTE);
    expect([(await feed()).text, github.requests.length]).toEqual([before.text, requests]);
    advance(HOUR);
    const { entries, tags } = await feed();
    const marks = (all) => all.map(({ id, updated }) => [id, updated]);
    expect([tags[0], marks(entries.slice(1))]).toEqual(["v2.0.0", marks(before.entries)]);
    expect(entries[0].updated > entries[1].updated).toBe(true);

    repo.private = true;
    advance(2 * HOUR);
    expect((await feed("", "acme/renamed")).status).toBe(404);
  });

  test("is closed for a followed feed, and where public subscribing is off", async () => {
    const name = "https://example.com/private.atom";
    const project = await storeProject(name, [{ tag: "v1.0.0" }], {
      source: "feed",
      followedSince: ago(DAY),
    });
    await storeSubscription((await createMember()).inboxId, project);
    expect((await read(getProjectFeed, { source: "feed", name: [name] })).status).toBe(403);
    github.addRepo("acme/tool");
    await changeSettings({ kind: "operator" }, { publicSubscribing: "off" });
    expect([(await feed()).status, github.requests]).toEqual([403, []]);
  });
});

describe("a workspace's feed", () => {
  let ada, url;
  beforeEach(async () => {
    ada = await createMember();
    ({ url } = await makeFeedLink(ada.actor, ada.workspaceId));
  });
  const feed = (link = url) => read(getWorkspaceFeed, { token: link.split("/").at(-1) });
  const following = async (name, releases, given = {}) =>
    storeSubscription(ada.inboxId, await storeProject(name, releases), given);

  test("has what the active rules let through, and nothing withdrawn or undated", async () => {
    await following("a/plain", [
      { tag: "v1.0.0", hoursAgo: 5 },
      { tag: "v1.0.1", withdrawn: true },
      { tag: "v1.1.0-rc.1", prerelease: true },
      { tag: "v0.1.0", publishedAt: null },
    ]);
    const releases = [
      { tag: "v2.0.0", bump: "major", hoursAgo: 3 },
      { tag: "v2.0.1", bump: "patch" },
    ];
    await following("a/strict", releases, { rule: { bump: "major" } });
    await following("a/paused", [{ tag: "v3.0.0" }], { status: "paused" });
    await storeProject("a/unfollowed", [{ tag: "v4.0.0" }]);
    const { tags, headers } = await feed();
    expect([tags, headers.get("cache-control")]).toEqual([["v2.0.0", "v1.0.0"], "private, no-cache"]);
  });

  test("a release that has just cooled off comes first, however many are newer", async () => {
    const many = Array.from({ length: 250 }, (_, n) => ({ tag: `v1.${n}.0`, hoursAgo: 2 + n / 10 }));
    await following("a/busy", many);
    await following("a/cooled", [{ tag: "v7.0.0", hoursAgo: 71.5 }], { rule: { coolingDays: 3 } });
    expect((await feed()).tags).not.toContain("v7.0.0");
    advance(HOUR);
    const { tags } = await feed();
    expect([tags.length, ...tags.slice(0, 2)]).toEqual([100, "v7.0.0", "v1.0.0"]);
  });

  test("a promoted release keeps its id, and is updated", async () => {
    const repo = github.addRepo("acme/tool");
    repo.release("v1.0.0", { publishedAt: ago(DAY), prerelease: true });
    await follow(ada.actor, ada.workspaceId, { projects: "acme/tool", rule: { prereleases: true } });
    const [before] = (await feed()).entries;
    advance(HOUR);
    repo.edit("v1.0.0", { prerelease: false });
    await scan();
    const [after] = (await feed()).entries;
    expect([after.id, after.title.value, after.updated > before.updated]).toEqual([
      before.id,
      "acme/tool v1.0.0",
      true,
    ]);
  });

  test("a link ends when it is replaced or revoked, or its member leaves, and no key learns it", async () => {
    const { actor, workspaceId } = ada;
    const bob = await createMember("bob@example.com");
    await db().member.create({ data: { workspaceId, userId: bob.user.id, role: "member" } });
    const bobs = (await makeFeedLink(bob.actor, workspaceId)).url;
    const statuses = (...links) => Promise.all(links.map(async (link) => (await feed(link)).status));
    expect(await statuses(url, bobs)).toEqual([200, 200]);
    expect(JSON.stringify(await db().member.findMany())).not.toContain(url.slice(-64));
    await expect(viewFeedLink({ ...actor, key: { workspaceId } }, workspaceId)).rejects.toMatchObject({
      code: "needs_session",
    });

    await removeMember(actor, workspaceId, bob.user.id);
    expect(await statuses(url, bobs)).toEqual([200, 404]);
    const next = (await makeFeedLink(actor, workspaceId)).url;
    expect(await statuses(url, next)).toEqual([404, 200]);
    await revokeFeedLink(actor, workspaceId);
    expect(await statuses(next)).toEqual([404]);
  });
});
