// How names, tags and titles are read. None of it needs a database.
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { isStorable, mixOf, SEEDED } from "@/e2e/support/fuzz";
import { renderNotes } from "@/lib/markdown";
import { configure } from "@/lib/platform/config";
import { parseProjectName, typedName } from "@/lib/projects/project-name";
import { findTag, imageVersioning, isImageNoise, titleVersioning } from "@/lib/versions";
import { sources } from ".";

// Vitest sets it to "/".
beforeAll(() => void configure({ BASE_URL: undefined }));

test("names on npm", () => {
  for (const [text, named] of [
    ["npm:react", "npm:react"],
    ["react@18.2.0", "npm:react"],
    ["@types/node", "npm:@types/node"],
    ["npm:@a/_b.js@next", "npm:@a/_b.js"],
    ["string_decoder", "npm:string_decoder"],
    ["JSONStream", "npm:JSONStream"],
    ["<https://www.npmjs.com/package/@types/node/v/20.0.0?activeTab=code>", "npm:@types/node"],
    ["npmjs.com/package/lodash.merge#usage", "npm:lodash.merge"],
    ["pkg:npm/%40angular/core@17.0.0?arch=x", "npm:@angular/core"],
    ["vercel/next.js", "github:vercel/next.js"],
    ["github:vercel/next.js", "github:vercel/next.js"],
    ...["npm:", "npm:..", "npm:a/b", "npm:@a/..", "npm:a?b", "a b", "a".repeat(215)].map((text) => [
      text,
      null,
    ]),
  ]) {
    const found = parseProjectName(text, "npm");
    expect([text, found && `${found.source.id}:${found.name}`]).toEqual([text, named]);
  }
  expect(parseProjectName("react")).toBeNull();
});

test("names on other registries", () => {
  for (const [named, ...texts] of [
    [
      "pypi:Flask_Login",
      "pypi:Flask_Login[a,b]>=1",
      "pkg:pypi/Flask_Login@1",
      "https://pypi.org/project/Flask_Login/1/",
    ],
    [
      "crates:serde",
      "pkg:cargo/serde@1.0.0",
      "<https://crates.io/crates/serde/versions>",
      "docs.rs/serde/latest/serde/",
    ],
    [
      "go:github.com/A/b/v2",
      "pkg:golang/github.com/A/b/v2@v2.0.0#c",
      "https://pkg.go.dev/github.com/A/b/v2@v2.1.0/c",
    ],
    ["go:gopkg.in/yaml.v3", "go get -u gopkg.in/yaml.v3@latest", "go:https://gopkg.in/yaml.v3/"],
    [
      "maven:org.acme:core",
      "org.acme:core:1.0",
      "pkg:maven/org.acme/core@1.0?type=jar",
      "https://central.sonatype.com/artifact/org.acme/core/1.0",
      "https://repo1.maven.org/maven2/org/acme/core/",
      "https://repo1.maven.org/maven2/org/acme/core/1.0/",
      "https://repo1.maven.org/maven2/org/acme/core/maven-metadata.xml",
    ],
    ["rubygems:rack-test", "pkg:gem/rack-test@2.0", "https://rubygems.org/gems/rack-test/versions/2.0"],
    ["nuget:Acme.Json", "pkg:nuget/Acme.Json@1.0", "https://www.nuget.org/packages/Acme.Json/1.0#readme"],
  ]) {
    for (const text of [named, ...texts]) {
      const found = parseProjectName(text);
      expect([text, found && `${found.source.id}:${found.name}`]).toEqual([text, named]);
    }
  }
  for (const text of [
    "pypi:-a",
    "crates:a.b",
    "go:fmt",
    "go:a.io/../b",
    "maven:a",
    "maven:a:..",
    "rubygems:..",
    "nuget:a?b",
  ])
    expect([text, parseProjectName(text)]).toEqual([text, null]);
});

test("names on hosts", () => {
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
    ["docker:localhost:5000/a", "docker:http://localhost:5000/a"],
    ["docker:https://localhost/a", "docker:https://localhost/a"],
    ["docker:https://registry/a", "docker:https://registry/a"],
    ["https://codeberg.org/a/b/media/branch/main/c/d", "gitea:a/b"],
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

test("any name that a source reads can be stored, and is read again as itself", () => {
  const start = fc.constantFrom("", "https://", ...sources.map(({ id }) => `${id}:`));
  const name = fc.constantFrom("a", "a/b", "h.io/a/b", "a.b:c", "github.com/a/b", "gitlab.com/a/b");
  const end = mixOf(["a", "B", "/", ".", "-", ":", "@", ".git", "1", "?", "#", "'", "/-/"], 3);
  const examples = ["https://gitlab.com/git+a/b", "gitlab:../a/b", "pkg:npm/a'?", "feed:h.io/a'#"];
  fc.assert(
    fc.property(
      fc.tuple(start, name, end).map((parts) => parts.join("")),
      (text) => {
        const found = parseProjectName(text);
        if (!found) return;
        const again = parseProjectName(typedName({ source: found.source.id, name: found.name }));
        expect([again?.source.id, again?.name]).toEqual([found.source.id, found.name]);
        expect(isStorable(found.name) && !found.name.startsWith(".")).toBe(true);
      },
    ),
    { ...SEEDED, examples: examples.map((text) => [text]) },
  );
});

test("a version's tag", () => {
  const pkg = { name: "@acme/core", directory: "packages/kernel" };
  const find = (...tags) => findTag("acme/tools", pkg, "1.2.3", tags);
  for (const prefix of ["v", "", "release-", "tools-", "core@", "@acme/core@", "core-v", "packages/kernel/v"])
    expect(find("v1.2.30", "cli@1.2.3", "v11.2.3", "v1.2.3-rc.1", `${prefix}1.2.3`)).toBe(`${prefix}1.2.3`);
  expect(find("v1.2.3", "core@1.2.3", "@acme/core@1.2.3")).toBe("@acme/core@1.2.3");
  expect(find("v1.2.3", "core@1.2.2")).toBeNull();
  expect(find("hardcore@1.2.3", "nightly-1.2.3")).toBeNull();
});

const labelled = (versioning, tags) =>
  versioning.label(tags.map((tag) => ({ tag, flagged: false, at: null, withdrawn: false })));

test("what an image's tag is", () => {
  const noise = [
    "sha-1a2b3c4",
    "3f2a9bc",
    "1234567",
    "main-3f2a9bc",
    "pr-12",
    "1.2.3-arm64v8",
    "1.2.3-386",
    "i386-1.2.3",
    `sha256-${"a".repeat(64)}.sig`,
  ];
  expect(noise.filter((tag) => !isImageNoise(tag))).toEqual([]);
  const expected = {
    ...Object.fromEntries(["latest", "1", "1.27", "1.28"].map((tag) => [tag, { stream: "", rolling: true }])),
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
  expect([...Object.keys(expected), "37.386.0", "386.0.0", "1.0.386"].filter(isImageNoise)).toEqual([]);
  const { labels, latest } = labelled(imageVersioning, Object.keys(expected));
  expect([Object.fromEntries(labels), latest]).toMatchObject([expected, "1.27.3"]);
  expect(labelled(imageVersioning, ["16", "16.3", "16.4", "9.6", "9.6.24"]).latest).toBe("16.4");
});

test("only a title that is plainly a version has a bump", () => {
  const tags = ["Widget 1.2.0", "Widget 1.3.0 released", "Gadget 3.0.0", "Why we left 1.2.3"];
  const { labels } = titleVersioning.label(tags.map((tag) => ({ tag, at: null })));
  expect(tags.map((tag) => labels.get(tag).bump)).toEqual([null, "minor", null, null]);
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
