import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  berry,
  bun,
  classic,
  file,
  manifest,
  member,
  npm1,
  npm3,
  pnpm5,
  pnpm6,
  pnpm9,
  SAMPLES,
} from "@/e2e/support/lockfile-samples";
import { LOCKFILE_KINDS, makeLockfile, makePackages } from "@/e2e/support/lockfiles";
import { listed, refusal, rows, survivesDamage } from "@/e2e/support/manifests";
import { isManifestPath, MANIFEST_LIMITS, readManifests } from ".";
import { formats } from "./formats";

describe("package.json", () => {
  const asking = (spec) => file("package.json", { dependencies: { a: spec } });

  test.each([
    ["1.2.3", { version: "1.2.3" }],
    ["=v1.2.3", { version: "1.2.3" }],
    ["^2.1 || ^1.5.0", { version: "1.5.0", range: "^2.1 || ^1.5.0" }],
    ["<3", { version: null, range: "<3" }],
    ["", { version: null, range: "*" }],
    ["next", { version: null, range: "next" }],
    ["catalog:", { version: null, range: "catalog:" }],
    ["npm:@s/b@~1.2", { name: "@s/b", version: "1.2.0", range: "~1.2" }],
    ["npm:b", { name: "b", version: null, range: "*" }],
    ["patch:a@npm%3A1.2.3#~/fix.patch", { version: "1.2.3" }],
  ])("reads %j", (spec, row) => {
    expect(readManifests([asking(spec)]).dependencies).toEqual([
      { source: "npm", name: "a", key: row.name ?? "a", direct: true, ...row },
    ]);
  });

  test.each([
    ["workspace:^", "workspace"],
    ["file:../a", "path"],
    ["link:a", "path"],
    ["../a", "path"],
    ["acme/a#main", "repository"],
    ["git+https://me:secret@git.example/a.git", "repository"],
    ["https://me:secret@files.example/a.tgz", "URL"],
    ["jsr:@std/a@1", "JSR"],
  ])("skips %j", (spec, why) => expect(rows(asking(spec))).toEqual([`a:${why}`]));

  test("a peer's range counts only where nothing installs it", () => {
    const peers = { peerDependencies: { a: ">=1", b: ">=1" }, devDependencies: { a: "^3.0.0" } };
    expect(rows(file("package.json", peers))).toEqual(listed("a@3.0.0! b@1.0.0!"));
  });

  test("catalogs come from pnpm's workspace file or Bun's root", () => {
    const catalogs = { catalog: { a: "^1.0.0", unused: "1.0.0" }, catalogs: { old: { b: "npm:c@2.0.0" } } };
    const app = file("apps/x/package.json", { dependencies: { a: "catalog:", b: "catalog:old" } });
    const root = file("package.json", { workspaces: { packages: ["apps/*"], ...catalogs } });
    for (const holder of [root, file("pnpm-workspace.yaml", catalogs)])
      expect(rows(app, holder)).toEqual(listed("a@1.0.0! c@2.0.0!"));
    expect(rows(file("pnpm-workspace.yaml", catalogs))).toContain("unused@1.0.0!");
  });

  test("a workspace's own package is skipped where its version fits", () => {
    const own = file("packages/a/package.json", { name: "a", version: "2.0.0" });
    const user = (range) => file("packages/b/package.json", { dependencies: { a: range } });
    expect(rows(manifest, own, user("^2.0.0"))).toContain("a:workspace");
    expect(rows(manifest, own, user("^1.0.0"))).toContain("a@1.0.0!");
  });
});

describe("lockfiles", () => {
  test.each([
    [
      "npm 3",
      npm3,
      "debug@2.6.9! debug@4.3.4! ms@1.0.0! ms@2.1.2 @s/inner@3.0.0 fork:repository tools:path web:workspace zip:URL",
    ],
    ["npm 1", npm1, "debug@4.3.4 ms@1.0.0! ms@2.0.0! ms@2.1.2 fork:repository"],
    ["pnpm 5", pnpm5, "@s/a_b@1.0.0! @s/peer@2.0.0 far@3.0.0! ms@1.0.0! fork:repository tools:path"],
    ["pnpm 6", pnpm6, "debug@4.3.4! @s/peer@2.0.0 ms@1.0.0! tools:path"],
    [
      "pnpm 9",
      pnpm9,
      "hooks@1.0.0! pnpm@11.0.0 debug@2.6.9! debug@4.3.4! ms@1.0.0! ms@2.1.2 fork:repository web:workspace",
    ],
    ["Yarn 1", classic, "debug@2.6.9! debug@4.3.4 ms@1.0.0! ms@2.1.2! old@2.0.0 fork:repository"],
    ["Yarn 3", berry, "@s/fixed@1.0.0! debug@2.6.9! debug@4.3.4 ms@1.0.0! fork:repository shop:workspace"],
    ["Bun", bun, "debug@2.6.9! debug@4.3.4 ms@1.0.0! fork:repository web:workspace"],
  ])("%s alone", (_, lockfile, expected) => expect(rows(lockfile)).toEqual(listed(expected)));

  test("a manifest says what is direct where the lockfile cannot", () => {
    expect(rows(npm1, manifest)).toEqual(listed("debug@4.3.4! ms@1.0.0! ms@2.0.0 ms@2.1.2 fork:repository"));
    const single = file("package.json", { dependencies: { debug: "^4.0.0" } });
    expect(rows(classic, single).filter((row) => row.endsWith("!"))).toEqual(["debug@4.3.4!"]);
  });

  test.each([npm3, pnpm9, classic, bun])("$path leaves its manifests' ranges no row", (lockfile) => {
    const bare = { ...member, path: "package.json" };
    for (const other of [member, bare]) {
      const { dependencies } = readManifests([manifest, other, lockfile]);
      expect(dependencies.filter(({ range }) => range)).toEqual([]);
      expect(rows(manifest, other, lockfile)).toContain("debug@2.6.9!");
    }
  });

  test("what the lockfile does not resolve keeps its range", () => {
    const example = file("examples/package.json", { dependencies: { debug: "^3.0.0" } });
    const newer = file("package.json", { dependencies: { added: "^1.0.0" } });
    for (const lockfile of [npm3, classic])
      expect(rows(lockfile, example, newer)).toEqual(
        expect.arrayContaining(["debug@3.0.0!", "added@1.0.0!"]),
      );
  });

  test("a scope's own registry is private, and a mirror is not", () => {
    const from = (hosts) => {
      const entries = Object.entries(hosts).map(([name, host]) => [
        `node_modules/${name}`,
        { version: "1.0.0", resolved: `https://${host}/a.tgz` },
      ]);
      return rows(file("package-lock.json", { lockfileVersion: 3, packages: Object.fromEntries(entries) }));
    };
    expect(from({ a: "cache.example", "@s/b": "cache.example", "@us/c": "me:secret@ours.example" })).toEqual(
      listed("a@1.0.0 @s/b@1.0.0 @us/c:private"),
    );
    expect(from({ "@s/b": "cache.example", "@us/c": "npm.pkg.github.com" })).toEqual(
      listed("@s/b@1.0.0 @us/c:private"),
    );
  });

  test("two projects share a row, which is direct if either says so", () => {
    const { dependencies } = readManifests([{ ...bun, path: "a/bun.lock" }, pnpm6]);
    expect(dependencies.filter(({ version }) => version === "4.3.4")).toMatchObject([{ direct: true }]);
  });

  test.each(LOCKFILE_KINDS)("a made %s lockfile gives its packages back", (kind) => {
    const packages = makePackages(100);
    const expected = packages.map(({ name, version, direct }) => `${name}@${version}${direct ? "!" : ""}`);
    if (kind === "yarn berry") expected.push("shop:workspace");
    const lockfile = makeLockfile(kind, packages);
    expect(rows(lockfile)).toEqual(expected.sort());
    expect(rows(makeLockfile("package.json", packages), lockfile)).toEqual(expected);
  });
});

describe("any file", () => {
  test("every folder is in the registry", () => {
    const folders = readdirSync(import.meta.dirname, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && entry.name !== "common")
      .map(({ name }) => name);
    expect(formats.map(({ id }) => id).sort()).toEqual(folders.sort());
  });

  test("a repository's manifests are found by name", () => {
    const wanted = ["package.json", "apps/web/yarn.lock"];
    const others = [
      "node_modules/a/package.json",
      "test/fixtures/a/package.json",
      "tsconfig.json",
      "bun.lockb",
    ];
    expect([...wanted, ...others].filter(isManifestPath)).toEqual(wanted);
  });

  test.each(SAMPLES)("$path reads alike under another name, with CRLF and a byte-order mark", (sample) => {
    const saved = file("download (1)", `\ufeff${sample.bytes.toString().replaceAll("\n", "\r\n")}`);
    expect(rows(saved)).toEqual(rows(sample));
  });

  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);

  test.each([
    ["bun.lockb", "\0\x01", "Bun's binary lockfile is not supported"],
    ["Gemfile.lock", "GEM", "Bundler's format is not supported"],
    ["notes.md", "# Notes", "This format is not supported"],
    ["download", " \n", "The file is empty"],
    ["package-lock.json", '{"lockfileVersion": 99}', "lockfileVersion 99 is not supported"],
    ["pnpm-lock.yaml", "lockfileVersion: '99.0'", "lockfileVersion 99.0 is not supported"],
    ["pnpm-lock.yaml", "", "It has no lockfileVersion"],
    ["yarn.lock", "__metadata:\n  version: 99", "version 99 is not supported"],
    ["yarn.lock", "__metadata:\n  version: {}", "It has no __metadata.version"],
    ["bun.lock", '{"lockfileVersion": 99}', "lockfileVersion 99 is not supported"],
    ["package.json", '{\n"a": 1,\n}', "line 3: This is not valid JSON"],
    ["lock (1).json", '{\n"lockfileVersion": 3,\n"pack', "line 3: This is not valid JSON"],
    ["pnpm-lock.yaml", "a: 1\nb: 2\n  c: 3", "line 3: This cannot be read as YAML"],
    ["yarn.lock", 'a@1:\n  version "1.0', "line 2: This line is not in Yarn's format"],
    ["yarn.lock", 'a@1:\n  version "1.0.0"\nb@1:', "line 3: This entry has no version"],
    ["yarn.lock", 'a@1:\n  version "1.0.0"\n  dependencies:\n    b "1"\n    c "1"', "It needs b but"],
    [
      "pnpm-lock.yaml",
      "lockfileVersion: 6\npackages: {/a@1.0.0: {dependencies: {b: 1.0.0}}}",
      "It needs b but",
    ],
    ["pnpm-lock.yaml", "lockfileVersion: 9\npackages: {a@1.0.0: {}}", "may be cut short"],
    ["yarn.lock", "a@1:\n<<<<<<< HEAD\n", "line 2: This is a merge conflict marker"],
    ["yarn.lock", "\n<!DOCTYPE html><title>404</title>", "This is an HTML page"],
    ["package.json", "{\0}\0", "This is not UTF-8 text"],
    ["package.json", "[".repeat(101), "at most 100 levels"],
    ["pnpm-lock.yaml", `a: ${"[".repeat(101)}`, "(100)"],
    ["pnpm-lock.yaml", ["a0: &a0 ha", ...laughs].join("\n"), "aliases may stand for at most"],
    [
      "pnpm-lock.yaml",
      `a: &a {${[...Array(1000).keys()]}}\nb: [${"{<<: *a},".repeat(100)}]`,
      "merge at most 100,000 keys and maps",
    ],
    ["pnpm-lock.yaml", "a: &a [*a, *a]", "aliases may stand for at most"],
  ])("%s is refused with the cause (%#)", (path, text, cause) => {
    const { code, message, extra } = refusal(file(path, text));
    expect(message).toContain(cause);
    expect([code, message.startsWith(path)]).toEqual(["invalid_input", true]);
    expect(extra.details).toEqual([{ field: "file", message }]);
  });

  test("limits are named", () => {
    const { fileBytes, files, padding, parts, dependencies } = MANIFEST_LIMITS;
    const big = { path: "yarn.lock", bytes: new Uint8Array(fileBytes) };
    const many = Array.from({ length: dependencies + 1 }, (_, n) => `"a${n}":["a${n}@1.0.0"]`);
    for (const [upload, limit] of [
      [[{ ...big, bytes: new Uint8Array(fileBytes + 1) }], "64 MB"],
      [[big, big], "100 MB together"],
      [Array(files + 1).fill(manifest), "2,000 files"],
      [[file("package.json", "\r".repeat(padding + 1))], "4,000,000 lines"],
      [[file("package.json", " ".repeat(10_000))], "10,000 spaces"],
      ...["pnpm-lock.yaml", "Cargo.lock", "requirements.txt", "go.mod"].map((name) => [
        [manifest, file(name, "\n".repeat(parts))],
        "1,500,000 values, lines and items",
      ]),
      [[file("bun.lock", `{"lockfileVersion":1,"packages":{${many}}}`)], "100,000 dependencies"],
    ])
      expect(refusal(...upload)).toMatchObject({
        code: "too_large",
        message: expect.stringContaining(limit),
      });
  });

  test("odd names are data, and those that cannot be stored are skipped", () => {
    const odd = ["__proto__", "a\0b", "a".repeat(5000), "https://me:secret@files.example/a?token=secret"];
    const specs = Object.fromEntries([...odd, "constructor"].map((name) => [name, "1.0.0"]));
    const { dependencies, skipped } = readManifests([file("package.json", { dependencies: specs })]);
    expect(dependencies.map(({ name }) => name)).toEqual(["constructor"]);
    expect(skipped.map(({ name }) => name).sort()).toEqual(
      ["__proto__", "a b", "a".repeat(256), "https://files.example/a"].sort(),
    );
    expect(rows(file("package.json", '{"__proto__": {"dependencies": {"a": "1.0.0"}}}'))).toEqual([]);
  });

  test("a damaged file gives a result or a stated error", () => {
    fc.assert(survivesDamage(SAMPLES, manifest, member), { seed: 20240115, numRuns: 1000 });
  });
});
