// What every source whose host a user chooses must do, and then what is each one's own.
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { startHosts } from "@/e2e/stand-ins/hosts";
import { addProject } from "@/e2e/support/host-adapters";
import {
  advance,
  alerts,
  follow,
  hosts as usual,
  operator,
  resend,
  scan,
  useWorld,
  visitor,
} from "@/e2e/support/world";
import { renderNotes } from "@/lib/markdown";
import { DAY, fromNow, HOUR, MINUTE, SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { lookUpProject } from "@/lib/projects/look-up-project";
import { previewProject } from "@/lib/projects/preview";
import { parseProjectName } from "@/lib/projects/project-name";
import { firstWatch } from "@/lib/projects/read-unfollowed";
import { viewProject } from "@/lib/projects/view-project";
import { makeDue } from "@/lib/scanning/make-due";
import { createMeter } from "@/lib/scanning/meter";
import { scanDue } from "@/lib/scanning/scan-due";
import { viewPublicProject } from "@/lib/site/view-public-project";
import { subscribeOnPage } from "@/lib/subscriptions/subscribe";
import { imageVersioning, isImageNoise, titleVersioning } from "@/lib/versions";
import { findSource } from ".";

const standIns = await Promise.all([1, 2, 3].map(() => startHosts()));
const [own, other, forbidden] = standIns;

useWorld({
  GITHUB_TOKEN: "test-token",
  ALLOWED_PRIVATE_HOSTS: `${own.host},${other.host}`,
});
beforeEach(() => {
  for (const standIn of standIns) standIn.reset();
  delete globalThis[Symbol.for("shipbell.registry-tokens")];
});
afterAll(() => Promise.all(standIns.map((standIn) => standIn.close())));

const yesterday = () => fromNow(-DAY);

async function sent(email = "ada@example.com") {
  const rows = await db().$queryRaw`
    SELECT subject FROM "Delivery" JOIN "Destination" ON "Destination".id = "destinationId" JOIN "Event" ON "Event".id = "eventId"
    WHERE target = ${email} AND status = 'sent' AND "releaseId" IS NOT NULL`;
  return rows.map(({ subject }) => subject).sort();
}
const rowOf = (word) => db().project.findFirstOrThrow({ where: { name: { endsWith: word } } });
const lookUp = (text) => lookUpProject(operator, parseProjectName(text));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe.each(Object.keys(addProject))("%s", (id) => {
  const add = (host, word) => ({
    ...addProject[id](host, `acme/${word}`),
    named: `${id}:${host.url}/${id === "feed" ? "feeds" : "acme"}/${word}`,
  });

  async function followed(word = "widget", host = own) {
    const project = add(host, word);
    project.publish("1.9.0", yesterday());
    await follow(project.named);
    return project;
  }

  test("tells each new version once, and an unchanged project costs one request", async () => {
    const { publish, named } = await followed();
    for (const version of ["1.10.0", "2.0.0-rc.1", "2.0.0"]) publish(version);
    await scan();
    advance(2 * SECOND);
    publish("1.10.1");
    await scan();
    own.requests.length = 0;
    await scan();
    expect(own.requests).toHaveLength(1);
    expect(await sent()).toEqual(["1.10.0", "1.10.1", "2.0.0"]);
    // As a page's path gives it, with one slash of the two.
    const view = await viewProject(id, parseProjectName(named).name.replace("//", "/"), {});
    expect(view.latest).toBe("2.0.0");
    expect(view.releases.slice(0, 3)).toMatchObject([
      { tag: "1.10.1", bump: "patch", backport: true },
      { tag: "2.0.0", bump: "major" },
      { tag: "2.0.0-rc.1", prerelease: true },
    ]);
  });

  test("a bad reply fails its project alone, with the cause", async () => {
    const faults = [
      ["garbled", "garbled", "failing", /could not be read/],
      ["empty", { status: 200, json: "" }, "failing", /could not be read/],
      ["endless", "endless", "failing", /larger than 10 MB/],
      ["broken", 500, "failing", /answered 500/],
      ["missing", 404, "gone", /is not on/],
      ["astray", { status: 302, headers: { location: forbidden.url } }, "failing", /ALLOWED_PRIVATE_HOSTS/],
    ];
    const good = await followed();
    for (const [word, fault] of faults) {
      await followed(word);
      own.fail(fault, { when: ({ path }) => path.includes(word), times: Infinity });
    }
    good.publish("2.0.0");
    await scan();
    expect(await sent()).toEqual(["2.0.0"]);
    for (const [word, , health, cause] of faults)
      expect(await rowOf(word)).toMatchObject({
        health,
        lastError: expect.stringMatching(cause),
        latestTag: "1.9.0",
      });
    expect(forbidden.requests).toEqual([]);
  });

  test("a private address is refused, and only followers and the operator see an allowed one", async () => {
    await expect(lookUp(add(forbidden, "widget").named)).rejects.toMatchObject({
      code: "address_refused",
      message: expect.stringContaining("ALLOWED_PRIVATE_HOSTS"),
    });
    expect(forbidden.requests).toEqual([]);

    const { named: project } = await followed();
    const { name } = parseProjectName(project);
    const refusal = { code: "needs_account" };
    await expect(previewProject(visitor(), { project })).rejects.toMatchObject(refusal);
    await expect(
      subscribeOnPage(visitor(), { project, email: "eve@example.com" }, "b"),
    ).rejects.toMatchObject(refusal);

    const { id: userId } = await db().user.create({ data: { createdAt: new Date() } });
    const user = { kind: "user", userId, email: null, isOperator: false };
    for (const actor of [visitor(), user])
      await expect(viewPublicProject(actor, id, name, {})).rejects.toMatchObject({ code: "not_found" });
    const workspace = await db().workspace.create({
      data: { name: "Ada's", createdAt: new Date(), members: { create: { userId, role: "owner" } } },
    });
    await db().destination.updateMany({ data: { workspaceId: workspace.id } });
    for (const actor of [operator, user])
      expect((await viewPublicProject(actor, id, name, {})).latest).toBe("1.9.0");
  });

  test("a 429 pauses that host alone, and loses nothing", async () => {
    (await followed()).publish("2.0.0");
    (await followed("gadget", other)).publish("3.0.0");
    own.fail({ retryAfter: 600 });
    await scan();
    own.requests.length = 0;
    advance(5 * MINUTE);
    await scan();
    expect([own.requests, await sent()]).toEqual([[], ["3.0.0"]]);
    advance(6 * MINUTE);
    await scan();
    expect(await sent()).toEqual(["2.0.0", "3.0.0"]);
  });
});

test("a stalled host holds its own few lanes, and delays no other in this run or the next", async () => {
  const feed = other.addFeed("news").post("Old", { at: yesterday() });
  await follow(feed.url);
  await db().project.createMany({
    data: times(500, (index) => {
      const name = `${own.url}/feeds/${index}`;
      return { source: "feed", key: name, name, url: own.url, host: own.host, dueAt: yesterday() };
    }),
  });
  own.fail("stall", { times: 8 });
  own.fail({ retryAfter: 600 }, { times: Infinity });
  const runs = [];
  for (const count of [1, 2]) {
    feed.post(`News ${count}`);
    await makeDue();
    runs.push(scanDue(fromNow(MINUTE)));
    await expect.poll(() => db().event.count(), { timeout: 10_000 }).toBe(count);
  }
  await expect.poll(() => own.requests.length, { timeout: 10_000 }).toBe(8);
  own.dropHanging();
  await Promise.all(runs);
});

test("a tick sends one host's news while another is stalled", async () => {
  const [stalled, feed] = [own.addFeed("news"), other.addFeed("news")];
  for (const { url } of [stalled, feed]) await follow(url);
  own.fail("stall");
  // Its news comes after the tick has sent what was owed at its start.
  feed.post("News");
  other.latency = 500;
  const ticking = scan();
  await expect.poll(() => alerts().length, { timeout: 14_000 }).toBe(1);
  own.dropHanging();
  expect((await ticking).send.sent).toBe(1);
});

test("names", () => {
  for (const [text, named] of [
    ["https://gitlab.com/a/b/c/-/releases/v1?x=1", "gitlab:a/b/c"],
    ["git@gitlab.com:a/b.git", "gitlab:a/b"],
    ["gitlab:my.group/b", "gitlab:my.group/b"],
    ["https://gitlab.com/my.group/b/c", "gitlab:gitlab.com/my.group/b/c"],
    ["https://git.example.org:8443/a/b/-/tags", "gitlab:git.example.org:8443/a/b"],
    ["gitlab:https://git/a/b", "gitlab:https://git/a/b"],
    ["pkg:gitlab/a/b@v1", "gitlab:a/b"],
    ["https://codeberg.org/a/b/releases/tag/v1", "gitea:a/b"],
    ["gitea:http://ada:secret@git.example.org:3000/git/a/b.git", "gitea:http://git.example.org:3000/git/a/b"],
    ["pkg:gitea/a/b?repository_url=https://gitea.com", "gitea:gitea.com/a/b"],
    ["docker:nginx", "docker:library/nginx"],
    ["nginx:1.27-alpine", "docker:library/nginx"],
    ["https://hub.docker.com/_/nginx/tags", "docker:library/nginx"],
    ["https://hub.docker.com/r/grafana/loki", "docker:grafana/loki"],
    ["ghcr.io/Acme/a/b:v1@sha256:abc123", "docker:ghcr.io/acme/a/b"],
    ["https://quay.io/repository/a/b?tab=tags", "docker:quay.io/a/b"],
    ["https://github.com/a/b/pkgs/container/c", "docker:ghcr.io/a/c"],
    ["docker:registry.example:5000/a", "docker:registry.example:5000/a"],
    ["pkg:docker/a/b@1.0?repository_url=gcr.io", "docker:gcr.io/a/b"],
    ["pkg:oci/b@sha256%3Aabc?repository_url=ghcr.io/a/b", "docker:ghcr.io/a/b"],
    ["https://example.org/blog/index.xml?key=A#top", "feed:https://example.org/blog/index.xml?key=A"],
    ["feed:example.org/news", "feed:https://example.org/news"],
    ["feed:https://github.com/a/b/releases.atom", "feed:https://github.com/a/b/releases.atom"],
    ["https://github.com/a/feed", "github:a/feed"],
    ...[
      "https://example.org/a/b",
      "gitlab:a",
      "gitea:a/..",
      "docker:a/b/c",
      "feed:ftp://a.b/c",
      "feed:https://a:b@c.d",
    ].map((text) => [text, null]),
  ]) {
    const found = parseProjectName(text);
    expect([text, found && `${found.source.id}:${found.name}`]).toEqual([text, named]);
    if (named) expect(parseProjectName(named).name).toBe(found.name);
  }
});

describe.each(["gitlab", "gitea"])("%s's own", (id) => {
  const add = (path = "acme/widget") => usual.addRepo(path).release("v1.0.0", { at: yesterday() });

  test("pages deeper when the window is all new, past a bad item, and waits for what is not out", async () => {
    const repo = add();
    await follow(`${id}:acme/widget`);
    repo.release("v3.0.0", { at: fromNow(HOUR) }).release("v".repeat(300));
    times(45, (index) => repo.release(`v1.1.${index}`));
    await scan();
    expect(await sent()).toHaveLength(45);
    expect((await viewPublicProject(visitor(), id, "acme/widget", {})).latest).toBe("v1.1.44");
    advance(2 * DAY);
    await scan();
    expect(await sent()).toContain("v3.0.0");
  });

  test("follows tags where there are no releases, or the rule asks", async () => {
    const [bare, released] = [usual.addRepo("acme/bare").tag("v1.0.0"), add().tag("v0.9.0")];
    for (const name of ["bare", "widget"]) await follow(`${id}:acme/${name}`);
    await follow(`${id}:acme/widget`, "bob@example.com", { tags: true });
    await scan();
    bare.tag("v1.1.0");
    released.tag("v2.0.0");
    await scan();
    expect([await sent(), await sent("bob@example.com")]).toEqual([["v1.1.0"], ["v2.0.0"]]);
  });

  test("the token goes to its own host alone, sees nothing private, and follows a rename by id", async () => {
    configure({ [`${id.toUpperCase()}_TOKEN`]: "secret" });
    const [repo, hidden] = [add(), add("acme/hidden")];
    own.addRepo("acme/own").release("v1.0.0");
    for (const name of ["acme/widget", "acme/hidden", `${own.url}/acme/own`]) await follow(`${id}:${name}`);
    hidden.release("v9.0.0").isPrivate = true;
    repo.release("v1.1.0").rename("acme/kit", { redirect: false });
    add().release("v5.0.0");
    await scan();
    expect(await sent()).toEqual(["v1.1.0"]);
    expect([(await rowOf("kit")).health, (await rowOf("hidden")).health]).toEqual(["ok", "gone"]);
    expect(usual.requests.every(({ authorization }) => authorization === "Bearer secret")).toBe(true);
    expect(own.requests.some(({ authorization }) => authorization)).toBe(false);
  });

  test("gives a package's version its notes and its commits", async () => {
    add().release("v1.1.0", { notes: "Faster." }).commits = ["Add a cache"];
    const [{ evidence }, meter] = [findSource(id), createMeter("visitor")];
    const query = {
      repository: "acme/widget",
      package: { name: "widget", directory: null },
      previous: "1.0.0",
    };
    expect(await evidence.find({ ...query, version: "1.1.0" }, meter)).toMatchObject({
      ...{ tag: "v1.1.0", previousTag: "v1.0.0" },
      release: { notes: "Faster." },
    });
    expect(await evidence.find({ ...query, version: "1.2.0" }, meter)).toBeNull();
    const changes = await evidence.readChanges(
      { name: "acme/widget", base: "v1.0.0", head: "v1.1.0" },
      meter,
    );
    expect(changes).toEqual({ kind: "changes", commits: ["Add a cache"], files: ["src/main.c"] });
  });
});

test("references in notes lead to their own host's pages", () => {
  const links = (source) =>
    renderNotes("#1 !2 [a](a.md)", {
      projectUrl: "https://h.example/a/b",
      tag: "v1",
      source,
      maxBytes: 1000,
    }).html.match(/(?<=href="https:\/\/h.example\/a\/b\/)[^"]+/g);
  expect(links("gitlab")).toEqual(["-/issues/1", "-/merge_requests/2", "-/blob/v1/a.md"]);
  expect(links("gitea")).toEqual(["issues/1", "src/tag/v1/a.md"]);
});

describe("images", () => {
  const labelled = (versioning, tags) =>
    versioning.label(tags.map((tag) => ({ tag, flagged: false, at: null, withdrawn: false })));

  test("what a tag is", () => {
    const noise = [
      "sha-1a2b3c4",
      "3f2a9bc",
      "1234567",
      "main-3f2a9bc",
      "pr-12",
      "1.2.3-arm64v8",
      `sha256-${"a".repeat(64)}.sig`,
    ];
    expect(noise.filter((tag) => !isImageNoise(tag))).toEqual([]);
    const expected = {
      ...Object.fromEntries(
        ["latest", "1", "1.27", "1.28"].map((tag) => [tag, { stream: "", rolling: true }]),
      ),
      "stable-alpine": { stream: "alpine", rolling: true },
      "1.27-alpine": { stream: "alpine", rolling: true },
      "alpine3.20": { stream: "alpine3.20", rolling: true },
      "1.26.2": { bump: null },
      "1.27.3": { stream: "", rolling: false, bump: "minor" },
      "1.27.2-alpine": { bump: null },
      "1.27.3-alpine": { stream: "alpine", bump: "patch", previous: "1.27.2-alpine" },
      "2.0.0rc1-alpine": { stream: "alpine", prerelease: true, rolling: false },
      "1.27.3-debian-12-r9": { stream: "debian-12" },
      "1.27.3-debian-12-r10": { previous: "1.27.3-debian-12-r9" },
      "20150213.1": { bump: null, rolling: false },
    };
    expect(Object.keys(expected).filter(isImageNoise)).toEqual([]);
    const { labels, latest } = labelled(imageVersioning, Object.keys(expected));
    expect([Object.fromEntries(labels), latest]).toMatchObject([expected, "1.27.3"]);
    expect(labelled(imageVersioning, ["16", "16.3", "16.4", "9.6", "9.6.24"]).latest).toBe("16.4");
  });

  test.each(["", "ghcr.io/"])(
    "on %s a pasted tag follows its variant, and a rebuild is told only if asked",
    async (host) => {
      const name = `${host}acme/web`;
      const image = usual
        .addImage("acme/web")
        .push(["1.27.2", "1.27.2-alpine", "1.27-alpine", "latest"], yesterday());
      await follow(`${name}:1.27-alpine`);
      await follow(`docker:${name}`, "pinned@example.com", { imageTags: ["1.27.2", "latest"] });
      await follow(`docker:${name}`, "rolling@example.com", { rolling: true, streams: [""] });
      await scan();
      image.push(["1.27.3", "latest", "sha-1a2b3c4"]).push(["1.27.3-alpine", "1.27-alpine"]).push("1.27.2");
      await scan();
      await scan();
      expect(await sent()).toEqual(["1.27.3-alpine"]);
      expect(await sent("pinned@example.com")).toEqual(["1.27.2", "latest"]);
      expect(await sent("rolling@example.com")).toEqual(["1.27.3", "latest"]);
      const methods = usual.requests
        .filter(({ path }) => path.includes("manifests"))
        .map(({ method }) => method);
      expect(new Set(methods)).toEqual(new Set(["HEAD"]));
      expect(usual.requests.filter(({ path }) => path.startsWith("/token"))).toHaveLength(1);
    },
  );

  test.each(["", "quay.io/"])(
    "on %s a long list is known whole, so an old tag pushed again is no news",
    async (host) => {
      const image = usual.addImage("acme/web").push("0.9.0", fromNow(-2 * DAY));
      image.push(
        times(1010, (index) => `1.0.${index}`),
        yesterday(),
      );
      await follow(`docker:${host}acme/web`);
      image.push(["0.9.0", "9.0.0"]);
      await scan();
      expect(await sent()).toEqual(["9.0.0"]);
    },
  );

  test("a registry's realm and next page are vetted, and its pages are bounded", async () => {
    const check = async () =>
      (await findSource("docker").check([firstWatch(`${own.url}/acme/web`)], createMeter("scan")))[0].reason;
    const pageThen = (next) => ({
      status: 200,
      headers: { link: `<${next}>; rel="next"` },
      body: { tags: ["1.0"] },
    });
    own.realm = `${forbidden.url}/token`;
    expect(await check()).toContain("ALLOWED_PRIVATE_HOSTS");
    own.fail(pageThen(forbidden.url));
    expect(await check()).toContain("ALLOWED_PRIVATE_HOSTS");
    own.fail(pageThen("?more"), { times: Infinity });
    expect(await check()).toContain("more tags than can be read");
    expect(forbidden.requests).toEqual([]);
  });
});

describe("feeds", () => {
  test.each(["atom", "rss"])(
    "in %s, entries go by id, and mail has safe notes and no secret",
    async (format) => {
      const feed = own.addFeed("news?key=s3cret", format).post("Weekly", { at: yesterday() });
      await follow(feed.url);
      feed.entries[0].title = "Weekly, edited";
      feed.post("Weekly", {
        html: '<p>See *this*</p>\n\n    <a href="/more">more</a><script>alert(1)</script>',
      });
      await scan();
      const [{ subject, html }] = alerts();
      expect(subject).toBe("New release: Acme news Weekly (2)");
      expect(html).toMatch(/See \*this\*[^]*href="https:\/\/news.example\/more"/);
      expect(JSON.stringify(resend.mails)).not.toMatch(/s3cret|alert\(1\)/);

      times(10, (index) =>
        feed.post(["nightly", "Beta testers wanted", "Web 2.0"][index] ?? `Post ${index}`),
      );
      await scan();
      advance(2 * DAY);
      await scan();
      expect(await sent()).toHaveLength(11);
      expect(await db().release.count({ where: { missingSince: { not: null } } })).toBe(0);
    },
  );

  test("only a title that is plainly a version has a bump", () => {
    const tags = ["Widget 1.2.0", "Widget 1.3.0 released", "Gadget 3.0.0", "Why we left 1.2.3"];
    const { labels } = titleVersioning.label(tags.map((tag) => ({ tag, at: null })));
    expect(tags.map((tag) => labels.get(tag).bump)).toEqual([null, "minor", null, null]);
  });

  test("the declared charset is honoured, and entities are refused", async () => {
    const rss = (title) =>
      `<rss version="2.0"><channel><title>${title}</title><item><link>/a</link></item></channel></rss>`;
    const serve = (name, raw) => lookUp(Object.assign(own.addFeed(name), { raw }).url);
    const latin = (prolog) => Buffer.from(prolog + rss("Café"), "latin1");
    expect((await serve("a", { bytes: latin('<?xml version="1.0" encoding="ISO-8859-1"?>') })).title).toBe(
      "Café",
    );
    expect((await serve("b", { bytes: latin(""), contentType: "text/xml; charset=latin1" })).title).toBe(
      "Café",
    );
    const bytes = `<!DOCTYPE rss [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>${rss("&b;")}`;
    await expect(serve("c", { bytes })).rejects.toThrow("XML entities");
  });
});
