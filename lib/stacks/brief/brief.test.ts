import { afterAll, describe, expect, test } from "vitest";
import { settingsOf, startRegistries } from "@/e2e/stand-ins/registries";
import { check } from "@/e2e/support/checks";
import { createMember } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { addStack, openFindings, sync } from "@/e2e/support/stacks";
import { advance, alerts, github, hosts, npm, osv, send, useWorld } from "@/e2e/support/world";
import { briefsCalls } from "@/lib/api/v1/briefs";
import { viewRelease } from "@/lib/inbox/view-release";
import { runJobs } from "@/lib/jobs/run-jobs";
import { ago, DAY, fromNow, HOUR, MINUTE, msUntil, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { briefView } from "./schema";
import { seekNotes } from "./seek-notes";
import { viewBrief } from "./view-brief";

const registries = await startRegistries();
afterAll(() => Promise.all(Object.values(registries).map((registry) => registry.close())));
useWorld({ GITHUB_TOKEN: "test-token", ...settingsOf(registries) });

const work = (kind = "briefNotes") => runJobs(fromNow(MINUTE), kind);
const said = (lines) => lines.map(({ version, text }) => `${version} ${text}`);
const asked = () =>
  github.requests.splice(0).map(({ path }) => path.replace(/^\/repos\/\w+\/\w+|(?<=blobs).*/g, ""));

/** A package, and a release of its repository for each version that has notes. They come a day apart, in this order. */
function addWidget(notes, { name = "widget", directory, tagOf = (version) => `v${version}` } = {}) {
  const repo = github.addRepo("acme/widget");
  const widget = npm.addPackage(name, { repository: { url: "https://github.com/acme/widget", directory } });
  Object.entries(notes).forEach(([version, body], index, all) => {
    const at = ago((all.length - index + 100) * DAY);
    widget.publish(version, { at, tag: version.includes("-") ? "next" : "latest" });
    if (body !== null) repo.release(tagOf(version), { body, publishedAt: at });
  });
  return { repo, widget };
}

async function briefOf(dependency, { email, settings } = {}) {
  const member = await createMember(email);
  const stackId = await addStack(member, [dependency], settings);
  const [, source = "npm", name] = /^(?:(\w+):)?(.+)@/.exec(dependency);
  const use = (useCase, more) =>
    useCase(member.actor, member.workspaceId, stackId, { package: `${source}:${name}`, ...more });
  const view = async (more?) => briefView.parse(await use(viewBrief, more));
  const seek = (more?) => use(seekNotes, more);
  async function open(more?) {
    await seek(more);
    await work();
    return (await view(more)).way;
  }
  github.requests.length = 0;
  return { member, stackId, view, seek, open };
}

describe("licences, install scripts and provenance", () => {
  test("each change on npm is a finding that is told once, and is in the brief", async () => {
    const widget = npm.addPackage("widget");
    const publish = (version, manifest, provenance = true) =>
      widget.publish(version, { manifest, provenance });
    publish("1.0.0", { licenses: [{ type: "MIT License" }], scripts: { test: "node test.js" } });
    const { stackId, view } = await briefOf("widget@1.0.0", { settings: { pace: { every: "release" } } });
    publish("1.1.0", { license: { type: "MIT" } });
    publish("1.2.0", { license: "BUSL-1.1" });
    publish("1.3.0", { license: "BUSL-1.1", scripts: { postinstall: "node setup.js" } });
    publish("1.4.0", { gypfile: true }, false);
    await check();
    publish("1.4.1", { license: "BUSL-1.1", hasInstallScript: true }, false);
    await check();
    advance(MINUTE);
    await send();

    const changes = [
      { kind: "licence", version: "1.2.0", from: "MIT", to: "BUSL-1.1" },
      { kind: "installScript", version: "1.3.0" },
      { kind: "provenance", version: "1.4.0" },
    ];
    expect((await openFindings(stackId)).map(({ detail }) => detail)).toEqual(changes);
    for (const words of ["changes its licence", "gains an install script", "has lost its provenance"])
      expect([
        words,
        alerts().filter(({ subject, text }) => (subject + text).includes(words)).length,
      ]).toEqual([words, 1]);
    expect((await view()).way.changes).toEqual(changes.toReversed());
  });

  test("the other registries give licences, and no cursor holds them", async () => {
    const names = {
      pypi: "widget",
      crates: "widget",
      rubygems: "widget",
      nuget: "widget",
      maven: "org.acme:widget",
    };
    const packages = Object.entries(names).map(([id, name]) =>
      registries[id].addPackage(name).publish("1.0.0", ago(DAY), "MIT"),
    );
    const stackId = await addStack(
      await createMember(),
      Object.entries(names).map(([id, name]) => `${id}:${name}@1.0.0`),
    );
    advance(MINUTE);
    for (const each of packages) each.publish("2.0.0", new Date(), "BUSL-1.1");
    const classifiers = ["License :: OSI Approved", "License :: Other/Proprietary License"];
    packages[0].serveInstead("details", { info: { version: "2.0.0", license: "LICENSE.txt", classifiers } });
    await check();
    const found = (await openFindings(stackId)).map(
      ({ source, detail }) => `${source} ${detail.from} > ${detail.to}`,
    );
    expect(found.sort()).toEqual([
      "crates MIT > BUSL-1.1",
      "maven MIT > BUSL-1.1",
      "nuget MIT > BUSL-1.1",
      "pypi MIT > Other/Proprietary License",
      "rubygems MIT > BUSL-1.1",
    ]);
    expect(JSON.stringify((await db().project.findMany()).map(({ cursor }) => cursor))).not.toMatch(
      /BUSL|Proprietary/,
    );
  });
});

describe("a brief", () => {
  test("has what breaks on the way, each line once, from a few requests that all readers share", async () => {
    const { repo } = addWidget({
      "4.2.0": "- Breaking: this is run already",
      "4.3.0": null,
      "5.0.0-beta.1": "### Breaking changes\n- Plugins are async\n- The cache is gone (#10)",
      "5.0.0-beta.2": null,
      "5.0.0": "Please refer to CHANGELOG.md for details.",
      "4.3.1": "- [v4.x] Fix a path traversal (#21)",
      "5.0.1": "- Fix a path traversal (#20)\n\n<script>alert(1)</script>",
    });
    repo.files.set(
      "CHANGELOG.md",
      "## 5.0.0\n### Removed\n- The cache is gone\n\nSee [the guide](docs/v5.md).",
    );
    const { member, view, open } = await briefOf("widget@4.2.0");
    expect([(await view()).way.search.state, asked()]).toEqual(["wanted", []]);

    const way = await open();
    expect(asked()).toEqual(["", "/releases?per_page=100&page=1", "/contents/", "/git/blobs"]);
    expect(way).toMatchObject({
      to: "5.0.1",
      bump: "major",
      behind: 4,
      withoutNotes: ["4.3.0"],
      search: { state: "done" },
    });
    expect(way.versions).toEqual(["5.0.1", "5.0.0", "5.0.0-beta.1", "4.3.1", "4.3.0"]);
    expect(said(way.breaking)).toEqual([
      "5.0.0 The cache is gone",
      "5.0.0 See the guide.",
      "5.0.0-beta.1 Plugins are async",
    ]);
    expect(said(way.security)).toEqual(["5.0.1 Fix a path traversal"]);
    expect([way.breaking[0].url, way.security[0].url]).toEqual([
      "https://github.com/acme/widget/blob/HEAD/CHANGELOG.md#500",
      "https://github.com/acme/widget/releases/tag/v5.0.1",
    ]);
    expect(way.notes.items[0].html).not.toContain("<script");
    expect(way.notes.items[1].html).toContain("https://github.com/acme/widget/blob/v5.0.0/docs/v5.md");

    const { id } = await db().release.findFirst({ where: { tag: "5.0.0" } });
    expect((await viewRelease(member.actor, member.workspaceId, id)).notes.text).toContain(
      "The cache is gone",
    );
    expect(
      await db().job.count({ where: { kind: { in: ["evidence", "summary", "amend", "briefNotes"] } } }),
    ).toBe(0);

    const other = await briefOf("widget@4.2.0", { email: "bob@example.com" });
    expect(await other.open({ to: "4.3.1" })).toMatchObject({
      versions: ["4.3.1", "4.3.0"],
      security: [{ version: "4.3.1" }],
    });
    expect(asked()).toEqual([]);
    advance(31 * DAY);
    expect((await view()).way.search.state).toBe("wanted");
  });

  test("of a monorepo's package takes only that package's releases and changelog", async () => {
    const versions = { "1.0.0": null, "1.1.0": "- feat!: parts are lazy", "1.2.0": null, "1.3.0": null };
    const { repo } = addWidget(versions, {
      name: "@acme/part",
      directory: "packages/part",
      tagOf: (v) => `@acme/part@${v}`,
    });
    repo.release("v1.2.0", { body: "- feat!: this is the main package's" });
    repo.files.set("CHANGELOG.md", "## 1.2.0\n- feat!: and so is this");
    repo.files.set("packages/part/CHANGELOG.md", "## 1.3.0\n### Major Changes\n- Parts have names");
    const way = await (await briefOf("@acme/part@1.0.0")).open();
    expect([said(way.breaking), way.withoutNotes]).toEqual([
      ["1.3.0 Parts have names", "1.1.0 feat!: parts are lazy"],
      ["1.2.0"],
    ]);
  });

  test("far behind costs a request for each 100 releases, and pages its notes but not its top", async () => {
    const notes = Array.from({ length: 320 }, (_, n) => [`1.${n}.0`, `- Breaking: option ${n} is gone`]);
    addWidget(Object.fromEntries(notes));
    const { view, open } = await briefOf("widget@1.150.0");
    const way = await open();
    expect(asked()).toEqual(["", "/releases?per_page=100&page=1", "/releases?per_page=100&page=2"]);
    expect([way.breaking.length, way.notes.items.length, way.notes.next]).toEqual([169, 100, "1.220.0"]);
    const { notes: rest } = (await view({ after: way.notes.next })).way;
    expect([rest.items.length, rest.items[0].version, rest.next]).toEqual([69, "1.219.0", null]);
  });

  test("comes from GitLab, from Gitea and from an action's own repository", async () => {
    for (const [name, host] of Object.entries({ lab: "gitlab.com", berg: "codeberg.org" })) {
      hosts.addRepo(`acme/${name}`).release("v2.0.0", { notes: "- Breaking: nothing is as it was" });
      npm
        .addPackage(name, { repository: `https://${host}/acme/${name}` })
        .publish("1.0.0")
        .publish("2.0.0");
      const { open } = await briefOf(`${name}@1.0.0`, { email: `${name}@example.com` });
      hosts.requests.length = 0;
      expect([(await open()).breaking.length, hosts.requests.length]).toEqual([1, 2]);
    }
    addWidget({ "3.9.0": "- Breaking: in the line that is run", "4.0.0": "- Breaking: runs on Node 24" });
    const way = await (await briefOf("github:acme/widget@v3")).open();
    expect(said(way.breaking)).toEqual(["v4.0.0 Breaking: runs on Node 24"]);
  });

  test("waits out a rate limit and an outage, says until when, and takes neither for an answer", async () => {
    addWidget({ "1.0.0": null, "2.0.0": "- Breaking: all of it" });
    const { open } = await briefOf("widget@1.0.0");
    github.fail({ secondaryLimit: 403, retryAfter: 600 });
    github.fail(500);
    for (const state of ["rateLimit", "outage"]) {
      const { search, withoutNotes } = await open();
      expect([search.state, search.settled, withoutNotes]).toEqual([state, 0, ["2.0.0"]]);
      advance(msUntil(new Date(search.until)) + SECOND);
    }
    expect((await open()).breaking).toHaveLength(1);
  });

  test("reads no private repository, keeps out of the scans' quota, and is throttled by user", async () => {
    const { repo } = addWidget({ "1.0.0": null, "2.0.0": "- Breaking: a secret" });
    repo.private = true;
    const { member, seek, open } = await briefOf("widget@1.0.0");
    expect([await open(), asked()]).toMatchObject([
      { breaking: [], withoutNotes: ["2.0.0"], search: { state: "done" } },
      [""],
    ]);

    advance(31 * DAY);
    const quota = { quota: 5000, quotaLeft: 2000, quotaResetAt: fromNow(HOUR) };
    await db().provider.upsert({
      where: { id: "github:rest" },
      create: { id: "github:rest", ...quota },
      update: quota,
    });
    expect([(await open()).search.state, asked()]).toEqual(["rateLimit", []]);

    await db().job.deleteMany();
    await db().throttle.update({
      where: { key: `brief:user ${member.user.id}` },
      data: { fullAt: fromNow(HOUR) },
    });
    await expect(seek()).rejects.toMatchObject({ code: "rate_limited" });
  });

  test("has the advisories of the version run, and outlives an upgrade and the package's removal", async () => {
    const { widget } = addWidget({ "1.0.0": null, "1.1.0": null, "2.0.0": null });
    widget.deprecate("1.0.0", "Use 2.");
    osv.publish({ package: "npm:widget", fixed: "2.0.0", severity: "HIGH" });
    const { member, stackId, view } = await briefOf("widget@1.0.0");
    expect((await view()).advisories).toMatchObject({ notChecked: "waiting", open: [] });
    advance(MINUTE);
    await work("advisories");
    expect(await view({ to: "1.1.0" })).toMatchObject({
      advisories: { notChecked: null, open: [{ severity: "high", fixedIn: "2.0.0", fixedOnTheWay: false }] },
      way: { to: "1.1.0", run: { deprecated: "Use 2." } },
    });

    await sync(stackId, ["widget@2.0.0"]);
    const old = { from: "1.0.0", advisories: { notChecked: "notRun" }, way: { to: "2.0.0" } };
    expect(await view({ from: "1.0.0" })).toMatchObject({ ...old, runs: ["2.0.0"] });
    expect((await view()).way).toMatchObject({ to: null, versions: [] });
    await sync(stackId, ["other@1.0.0"]);
    expect(await view({ from: "1.0.0", to: "gone" })).toMatchObject({ ...old, lookUp: null });

    const get = (query) =>
      call(briefsCalls.view.handler, {
        query,
        headers: { "x-api-key": member.apiKey },
        params: { workspaceId: member.workspaceId, stackId },
      });
    expect((await get({ package: "npm:unheard-of", from: "1" })).body).toMatchObject({ way: null });
    expect((await get({ package: "npm:widget", from: "no version" })).body.way.run).toBeNull();
    for (const bad of ["widget", "cpan:widget", "npm:a\0"])
      expect((await get({ package: bad })).status).toBe(400);
  });
});
