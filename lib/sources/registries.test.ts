// What is particular to each registry. contract.test.ts has what they all must do.
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { serve } from "@/e2e/stand-ins/http";
import { settingsOf, startRegistries } from "@/e2e/stand-ins/registries";
import { check, listen, lookUp, owed, rowOf } from "@/e2e/support/checks";
import { createMember } from "@/e2e/support/members";
import { REPOSITORY } from "@/e2e/support/source-adapters";
import {
  advance,
  alerts,
  follow,
  github,
  operator,
  scan,
  subjects,
  useWorld,
  visitor,
} from "@/e2e/support/world";
import { follow as followIn } from "@/lib/following/follow";
import { viewRelease } from "@/lib/inbox/view-release";
import { ago, DAY, HOUR, MINUTE } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { previewProject } from "@/lib/projects/preview";
import { viewProject } from "@/lib/projects/view-project";
import { ruleSchema } from "@/lib/rules/schema";
import { createMeter } from "@/lib/scanning/meter";
import { subscribeOnPage } from "@/lib/subscriptions/subscribe";
import { viewLatestSummary } from "@/lib/summaries/view-summary";
import { mayBeSameLicence } from "@/lib/stacks/findings/licences";

const registries = await startRegistries();
const { pypi, crates, go, maven, rubygems, nuget } = registries;
useWorld({ ...settingsOf(registries), GITHUB_TOKEN: "test-token" });
beforeEach(() => Object.values(registries).forEach((standIn) => standIn.reset()));
afterAll(() => Promise.all(Object.values(registries).map((standIn) => standIn.close())));

const preview = (project) => previewProject(operator, { project });
const add = (standIn, name, about = {}) => standIn.addPackage(name, about).publish("1.0.0", ago(DAY));
const withdrawn = async () =>
  (await db().release.findMany({ where: { withdrawn: true }, orderBy: { tag: "asc" } })).map(
    ({ tag }) => tag,
  );

test("any spelling finds the one project, named as upstream names it", async () => {
  add(pypi, "Flask-Login");
  add(crates, "wasm-bindgen_x");
  add(nuget, "Acme.Json");
  go.addPackage("github.com/Acme/Tools/sub/v2").publish("v2.0.0");
  for (const [text, name] of [
    ["pypi:flask_.login", "Flask-Login"],
    ["crates:WASM_bindgen-x", "wasm-bindgen_x"],
    ["nuget:ACME.JSON", "Acme.Json"],
  ])
    expect(await preview(text)).toMatchObject({ name });
  expect(await preview("go:github.com/Acme/Tools/sub/v2/deep/er")).toMatchObject({
    name: "github.com/Acme/Tools/sub/v2",
    repository: "github:acme/tools",
    directory: "sub",
  });
  expect(await db().project.count()).toBe(4);
  expect(crates.requests[0].userAgent).toMatch(/^Shipbell \(http/);
});

test("the repository, where each registry keeps it", async () => {
  const project_urls = { Funding: "https://github.com/sponsors/acme", "Bug Tracker": `${REPOSITORY}/issues` };
  add(pypi, "widget").serveInstead("details", {
    info: { name: "requests", home_page: "https://a.example", project_urls },
  });
  go.addPackage("acme.example/widget", { repository: REPOSITORY }).publish("v1.0.0");
  add(rubygems, "widget").serveInstead("details", { homepage_uri: REPOSITORY });
  add(maven, "org.acme:parent", { repository: REPOSITORY });
  const parent = "<groupId>org.acme</groupId><artifactId>parent</artifactId><version>1.0.0</version>";
  add(maven, "org.acme:widget").serveInstead("details", `<project><parent>${parent}</parent></project>`);
  for (const project of ["pypi:widget", "go:acme.example/widget", "rubygems:widget", "org.acme:widget"]) {
    const name = expect.stringMatching(/widget$/);
    expect(await preview(project)).toMatchObject({ name, repository: "github:acme/tools" });
  }
});

test("PyPI mirrors: an index with no `versions`, and one that is only HTML", async () => {
  const files = [
    { filename: "old.one-1.0-rc1.tar.gz", yanked: "" },
    { filename: "old_one-0.9-py3-none-any.whl", yanked: "Broken." },
  ];
  add(pypi, "old-one").serveInstead("list", { files });
  expect((await preview("pypi:old-one")).releases).toMatchObject([
    { tag: "1.0rc1", withdrawn: false },
    { tag: "0.9", withdrawn: true },
  ]);

  const pkg = add(pypi, "html").serveInstead("list", "<!DOCTYPE html><a>html-1.0.0.zip</a>");
  await follow("pypi:html");
  pypi.requests.length = 0;
  await scan();
  expect(pypi.requests).toMatchObject([{ path: "/pypi/html/json", status: 304 }]);
  pkg.publish("1.1.0");
  await scan();
  expect(subjects()).toEqual([expect.stringContaining("1.1.0")]);
});

test("PyPI: a project that is archived, deprecated or quarantined, and then active again", async () => {
  const pkg = add(pypi, "widget");
  await listen("pypi:widget");
  const marked = async (status, reason) => {
    pkg.mark({ status, reason });
    await check();
    return { ...(await rowOf("widget")), release: await db().release.findFirst() };
  };
  expect(await marked("archived")).toMatchObject({ archived: true, latestTag: "1.0.0" });
  expect(await marked("deprecated", "Use gadget.")).toMatchObject({
    archived: false,
    release: { deprecated: "Use gadget." },
  });
  expect(await marked("quarantined")).toMatchObject({ health: "blocked", release: { withdrawn: true } });
  expect(await marked("active")).toMatchObject({
    health: "ok",
    latestTag: "1.0.0",
    release: { withdrawn: false, deprecated: null },
  });
  expect(await owed()).toEqual([]);
});

test("RubyGems: a version for one platform links to that build, and a gem with all yanked is gone", async () => {
  const pkg = add(rubygems, "widget");
  await listen("rubygems:widget");
  pkg.withdraw("1.0.0");
  await check();
  expect((await rowOf("widget")).health).toBe("gone");

  const builds = [
    ["2.0", "java"],
    ["1.0", "java"],
    ["1.0", "ruby"],
  ];
  add(rubygems, "native").serveInstead(
    "list",
    builds.map(([number, platform]) => ({ number, platform })),
  );
  const { releases } = await preview("rubygems:native");
  expect(releases.map(({ url }) => url.split("/").at(-1))).toEqual(["2.0-java", "1.0"]);
});

test("Go: a module is deprecated by a paragraph above its latest `module` line, until that goes", async () => {
  const pkg = go.addPackage("acme.example/m").publish("v1.0.0-RC1");
  const head = "// Old.\n//\n// Deprecated: see\n// https://acme.example/n\n//\n// More.\n";
  pkg.serveInstead("details", `${head}module acme.example/m\n`);
  await listen("go:acme.example/m");
  const warnings = async () => (await db().release.findMany()).map(({ deprecated }) => deprecated);
  expect(await warnings()).toEqual(["see https://acme.example/n"]);
  pkg.publish("v1.0.0").serveInstead("details", `${head}\nmodule acme.example/m\n`);
  await check();
  expect(await warnings()).toEqual([null, null]);
});

test("Go: retracted intervals, pseudo-versions, and versions from before go.mod", async () => {
  const pkg = go.addPackage("acme.example/m");
  for (const version of ["v1.0.0", "v1.1.0", "v1.1.5", "v1.2.0", "v1.3.0", "v3.0.0+incompatible"])
    pkg.publish(version);
  pkg.publish("v1.3.1-0.20240101120000-abcdef123456");
  pkg.serveInstead(
    "details",
    `module acme.example/m\n// retract v1.0.0\nretract (\n\t[v1.1.0, v1.1.9] // (bad)\n\t"v1.3.0"\n)`,
  );
  expect(await preview("go:acme.example/m")).toMatchObject({ latest: "v1.2.0", releases: { length: 6 } });
  expect(await withdrawn()).toEqual(["v1.1.0", "v1.1.5", "v1.3.0"]);

  const legacy = go.addPackage("acme.example/old").publish("v1.0.0").publish("v3.0.0+incompatible");
  legacy.serveInstead("details", "module acme.example/old\n");
  expect(await preview("go:acme.example/old")).toMatchObject({ latest: "v3.0.0+incompatible" });
});

test("Go: a module with no tag yet can be followed, and a missing major version is not its parent", async () => {
  const pkg = go.addPackage("acme.example/new");
  await listen("go:acme.example/new");
  // Some proxies list the commits that they have served.
  pkg.publish("v0.0.0-20240101120000-abcdef123456");
  await check();
  expect((await db().project.findFirst()).health).toBe("ok");
  pkg.publish("v0.1.0");
  await check();
  expect(await owed()).toEqual(["v0.1.0"]);
  await expect(lookUp("go:acme.example/new/v2")).rejects.toMatchObject({ code: "package_not_found" });
});

test("a version that was unlisted from the first is told when it is listed, and once", async () => {
  const pkg = add(nuget, "Widget");
  await listen("nuget:widget");
  pkg.publish("1.1.0");
  for (const [unlisted, told] of [
    [true, []],
    [false, ["1.1.0"]],
    [true, ["1.1.0"]],
    [false, ["1.1.0"]],
  ]) {
    pkg.withdraw("1.1.0", unlisted);
    await check();
    expect(await owed()).toEqual(told);
  }
});

test("NuGet: pages are read, but only from the feed's own host", async () => {
  const pkg = nuget.addPackage("Many");
  for (let build = 0; build < 130; build++) pkg.publish(`1.0.0.${build}+abc`, ago(DAY));
  pkg.withdraw("1.0.0.129+abc");
  await follow("nuget:many");
  expect([await db().release.count(), await withdrawn()]).toEqual([130, ["1.0.0.129"]]);
  pkg.serveInstead("list", { items: [{ "@id": `${pypi.url}/page.json` }] });
  await scan();
  expect([(await db().project.findFirst()).health, pypi.requests]).toEqual(["failing", []]);
  pkg.serveInstead("list", { items: Array(201).fill({ "@id": "", items: [] }) });
  await check();
  expect((await rowOf("Many")).lastError).toMatch(/more than 200 pages/);
});

test("NuGet: a feed with an older name for its registrations, and no validators", async () => {
  const entry = { version: "1.0.0" };
  const feed = await serve(0, async ({ url: { origin, pathname } }) => ({
    status: 200,
    body: {
      "/index.json": { resources: [{ "@id": origin, "@type": "RegistrationsBaseUrl/3.0.0-beta" }] },
      "/widget/index.json": { items: [{ "@id": `${origin}/page.json` }] },
      "/page.json": { items: [{ catalogEntry: entry }] },
    }[pathname],
  }));
  onTestFinished(feed.close);
  configure({ NUGET_URL: `${feed.url}/index.json` });
  await listen("nuget:widget");
  entry.deprecation = { reasons: ["Legacy"], alternatePackage: { id: "Gadget" } };
  await check();
  expect((await db().release.findFirst()).deprecated).toBe("Use Gadget instead.");
});

test("a release does without details that do not come, and they are made up for later", async () => {
  const pkg = add(crates, "widget", { description: "Old." });
  await follow("crates:widget");
  pkg.publish("1.1.0").about.description = "New.";
  crates.fail("stall", { when: ({ kind }) => kind === "details" });
  advance(MINUTE);
  await scan();
  expect([alerts().length, (await viewProject("crates", "widget", {})).description]).toEqual([1, "Old."]);
  advance(MINUTE);
  await scan();
  expect([alerts().length, (await viewProject("crates", "widget", {})).description]).toEqual([1, "New."]);
});

test("a documented rate is shared by all who ask", async () => {
  const turns = await Promise.all([1, 2, 3].map(() => createMeter("scan").takeTurn("slow", 1 / 3600, 0)));
  expect(turns.filter(Boolean)).toHaveLength(1);
});

test("another index of crates is the only host that is asked", async () => {
  configure({ CRATES_API_URL: undefined });
  add(crates, "widget", { repository: REPOSITORY });
  expect(await preview("crates:widget")).toMatchObject({ latest: "1.0.0", repository: null });
  expect((await db().project.findFirst()).cursor).not.toHaveProperty("owesDetails");
});

test("a version and its tag are one message, however each is spelt", async () => {
  const repo = github.addRepo("acme/tools");
  const pkg = add(pypi, "widget", { repository: REPOSITORY });
  for (const project of ["pypi:widget", "acme/tools"])
    await follow(project, undefined, { prereleases: true });
  for (const step of [
    () => pkg.publish("1.2.0rc1"),
    () => repo.release("v1.2.0-rc.1"),
    () => repo.release("v1.2.0"),
    () => pkg.publish("1.2"),
  ]) {
    step();
    await scan();
  }
  expect(subjects()).toEqual([expect.stringContaining("1.2.0rc1"), expect.stringContaining("v1.2.0")]);
});

test("a repository that a follower names is for that follower alone", async () => {
  const pkg = add(pypi, "widget", { repository: REPOSITORY });
  const repos = { official: github.addRepo("acme/tools"), forked: github.addRepo("bob/fork") };
  const rule = { repository: "https://github.com/Bob/Fork/releases" };
  await follow("pypi:widget");
  await follow("pypi:widget", "bob@example.com", rule);
  await follow("pypi:widget", "digest@example.com", rule);
  await follow("pypi:widget", "plain-digest@example.com");
  await db().destination.updateMany({
    where: { target: { contains: "digest" } },
    data: { pace: { every: "hour", timeZone: "UTC" } },
  });
  const [member, other] = [await createMember("cy@example.com"), await createMember("di@example.com")];
  await followIn(member.actor, member.workspaceId, { projects: "pypi:widget", rule });
  await followIn(other.actor, other.workspaceId, { projects: "pypi:widget" });
  advance(MINUTE);
  for (const [word, repo] of Object.entries(repos))
    repo.release("v1.1.0", { body: `- Add the ${word} streaming replies` });
  pkg.publish("1.1.0");
  await scan();
  advance(HOUR);
  await scan();

  const { id, notes } = await db().release.findFirstOrThrow({ where: { tag: "1.1.0" } });
  const inboxOf = ({ actor, workspaceId }) => viewRelease(actor, workspaceId, id);
  const wordsIn = (shown) => [...new Set(JSON.stringify(shown).match(/official|forked/g))];
  for (const shown of [alerts("bob@example.com"), alerts("digest@example.com"), await inboxOf(member)])
    expect(wordsIn(shown)).toEqual(["forked"]);
  const page = await viewLatestSummary(await db().project.findFirstOrThrow());
  for (const shown of [
    alerts("ada@example.com"),
    alerts("plain-digest@example.com"),
    await inboxOf(other),
    notes,
    page,
  ])
    expect(wordsIn(shown)).toEqual(["official"]);

  const form = { project: "pypi:widget", email: "eve@example.com", rule };
  await expect(subscribeOnPage(visitor(), form, "browser")).rejects.toMatchObject({ code: "invalid_input" });
  for (const repository of [
    "a/b/c",
    "a/..",
    "gitlab:git.example/a/b",
    "https://git.example/a/b",
    "npm:react",
  ])
    expect([repository, ruleSchema.safeParse({ repository }).success]).toEqual([repository, false]);
});

test("a licence that is written anew is the same, and another is not", () => {
  const same = [
    ["MIT License", "MIT"],
    ["Apache Software License", "Apache-2.0"],
    ["Apache 2.0", "Apache-2.0"],
    ["The Apache Software License, Version 2.0", "Apache-2.0"],
    ["BSD License", "BSD-3-Clause"],
    ["MIT/Apache-2.0", "(Apache-2.0 OR MIT)"],
    ["Apache Software License; MIT License", "MIT OR Apache-2.0"],
    ["GNU Library or Lesser General Public License (LGPL)", "LGPL-2.1-only"],
    ["GNU General Public License v3 or later (GPLv3+)", "GPL-3.0-or-later"],
    ["Mozilla Public License 2.0 (MPL 2.0)", "MPL-2.0"],
    ["Eclipse Public License - v 2.0", "EPL-2.0"],
    ["ISC License (ISCL)", "ISC"],
    ["SEE LICENSE IN LICENSE", "SEE LICENSE IN LICENSE.md"],
  ];
  const changed = [
    ["MIT", "BUSL-1.1"],
    ["MIT", "SEE LICENSE IN LICENSE.md"],
    ["MIT", "UNLICENSED"],
    ["Unlicense", "UNLICENSED"],
    ["GPL-2.0", "GPL-3.0"],
    ["LGPL-3.0", "GPL-3.0"],
    ["GPL-2.0-or-later", "GPL-2.0-only"],
    ["BSD-2-Clause", "BSD-3-Clause"],
    ["MIT OR GPL-3.0", "MIT AND GPL-3.0"],
    ["MIT OR GPL-3.0", "GPL-3.0"],
    ["Apache-2.0", "Apache-2.0 with Commons Clause"],
  ];
  expect(same.filter(([a, b]) => !mayBeSameLicence(a, b))).toEqual([]);
  expect(changed.filter(([a, b]) => mayBeSameLicence(a, b))).toEqual([]);
});

test("Maven Central's block pauses the source, and a proxy's 403 fails one artifact", async () => {
  const artifact = add(maven, "com.acme:widget");
  await listen("maven:com.acme:widget");
  artifact.publish("1.1.0");
  maven.fail({ status: 403, body: "This IP has been blocked for excessive or automated consumption" });
  await check();
  maven.requests.length = 0;
  advance(59 * MINUTE);
  await check();
  expect([maven.requests, (await rowOf("widget")).health]).toEqual([[], "ok"]);

  advance(2 * MINUTE);
  maven.fail(403);
  await check();
  expect((await rowOf("widget")).health).toBe("failing");
  await check();
  expect(await owed()).toEqual(["1.1.0"]);
});
