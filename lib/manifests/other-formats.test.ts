import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { file } from "@/e2e/support/lockfile-samples";
import * as samples from "@/e2e/support/manifest-samples";
import { listed, refusal, rows, survivesDamage } from "@/e2e/support/manifests";
import { configure } from "@/lib/platform/config";
import { isManifestPath, readManifests } from ".";

// GitHub's names are read with the settings, and Vitest has a BASE_URL of its own.
configure({ BASE_URL: undefined });

const EXPECTED = {
  requirements: `zope-interface@6.0! flask@2.1! six@null! other.txt:sent .:folder my-fork:repository
    lib:URL tool.whl:URL`,
  pyproject: "flask@2.1! idna@3.4! core:folder inside:private",
  uvLock: "flask@3.0.0! idna@3.7! idna@2.0 my-app:folder core:folder inside:private",
  poetry: "flask@2.1! idna@2.0! idna@3! fork:repository inside:private",
  poetryLock: "flask@2.3.0! idna@3.7 fork:repository inside:private",
  cargo: "serde_json@1.0.0! cc@1.0.5! core:folder fork:repository inside:private",
  cargoLock: "serde_json@1.0.9! cc@1.0.5! cc@0.9.0 core:folder fork:repository inside:private",
  goMod: `x.example/a@v1.0.0! x.example/b@v0.0.0-20240101000000-0123456789ab x.example/fork/v2@v2.1.0!
    x.example/d:folder x.example/e@null!`,
  compose: `library/postgres@1.10! library/redis@latest! ghcr.io/owner/app@null! images.example:5000/app@2!
    library/nginx@null! mine:images $IMAGE:variable more.yaml:sent`,
  dockerfile: "library/node@20-alpine! library/busybox@1.36! ghcr.io/owner/tool@20-alpine! $BASE:variable",
  workflow: `acme/flows@1.10! acme/pinned@v4.2.1! acme/bare@null! acme/branch@null! ./here:folder
    library/node@20! library/postgres@null! library/alpine@3.20!`,
  cyclonedx: `@a/b@1.0.0! org.a:b@2.0 x.example/Big/sub@v1.0.0 ghcr.io/owner/app@3 rack@3.0.0 A.B@1.0.0
    lock:URL bash:supported inside:private`,
  spdx: "a-b@2.0! b@1.2.0! acme/c@4 org.a:d@1.5 app:folder",
};

test.each(Object.entries(EXPECTED))("%s is read, also under another name and with CRLF", (id, expected) => {
  const sample = samples[id];
  const saved = file("download (1)", `\ufeff${sample.bytes.toString().replaceAll("\n", "\r\n")}`);
  expect(rows(sample)).toEqual(listed(expected));
  expect(rows(saved)).toEqual(listed(expected));
  expect(JSON.stringify(readManifests([sample]))).not.toContain("secret");
});

test("each row names its source", () => {
  const sources = (sample) => [...new Set(readManifests([sample]).dependencies.map(({ source }) => source))];
  expect(sources(samples.cyclonedx)).toEqual(["npm", "maven", "go", "docker", "rubygems", "nuget"]);
  expect(sources(samples.spdx)).toEqual(["pypi", "crates", "github", "maven"]);
  expect(sources(samples.workflow)).toEqual(["github", "docker"]);
});

test("a lockfile takes the place of its manifest's ranges", () => {
  expect(rows(samples.pyproject, samples.uvLock)).toEqual(listed(EXPECTED.uvLock));
  expect(rows(samples.cargo, samples.cargoLock)).toEqual(listed(EXPECTED.cargoLock));
  expect(rows(samples.poetry, samples.poetryLock)).toEqual(
    listed(EXPECTED.poetryLock.replace("3.7", "3.7!")),
  );
});

test.each([
  ["==1.2", { version: "1.2" }],
  ["==1.2.*", { version: "1.2", range: "==1.2.*" }],
  [">=1.9,>=1.10,<2", { version: "1.10", range: ">=1.9,>=1.10,<2" }],
  ["^2.0 || ~1.4", { version: "1.4", range: "^2.0 || ~1.4" }],
  [">=1.0,!=1.0.0", { version: null, range: ">=1.0,!=1.0.0" }],
  [">1.0", { version: null, range: ">1.0" }],
  ["<3", { version: null, range: "<3" }],
])("the constraint %s gives its lowest version", (range, bounds) => {
  const { dependencies } = readManifests([file("pyproject.toml", `tool.poetry.dependencies.a = "${range}"`)]);
  expect(dependencies).toEqual([{ source: "pypi", key: "a", name: "a", direct: true, ...bounds }]);
});

test("`# via` comments say what is direct", () => {
  const read = (text) => rows(file("requirements.txt", text));
  const expected = listed("a@1! b@2");
  expect(
    read("a==1\n    # via\n    #   -r in.in\n    #   b\nb==2\n    # via\n    #   -c c.txt\n    #   a"),
  ).toEqual(expected);
  expect(read("a==1\n    # via my-app\nb==2\n    # via a")).toEqual(expected);
  expect(read("a==1\nb==2  # via a")).toEqual(expected);
});

test("requirements that refer to each other are read together", () => {
  const pins = "a==1.5\nb==2";
  const expected = listed("a@1.5! b@2");
  expect(rows(file("dev.in", "a>=1"), file("dev.txt", pins))).toEqual(expected);
  expect(
    rows(
      file("requirements/dev.txt", "-r base.txt\n-c ../pins.txt"),
      file("requirements/base.txt", "-r dev.txt\nA>=1"),
      file("pins.txt", pins),
    ),
  ).toEqual(expected);
});

test("a lockfile made through a mirror is PyPI's", () => {
  const text = samples.uvLock.bytes.toString().replaceAll("pypi.org", "cache.example");
  expect(rows(file("uv.lock", text))).toEqual(listed(EXPECTED.uvLock));
});

test("a member inherits from its workspace", () => {
  const member = file("a/Cargo.toml", "[dependencies]\njson.workspace = true");
  expect(rows(member)).toEqual(["json:too"]);
  expect(rows(member, samples.cargo)).toEqual(listed(EXPECTED.cargo));
  const root = file("pyproject.toml", "[tool.uv]\nworkspace = {}\nsources.core.workspace = true");
  expect(rows(root, file("a/pyproject.toml", 'project.dependencies = ["core"]'))).toEqual(["core:folder"]);
});

test("what Windows PowerShell saves reads alike", () => {
  const bytes = Buffer.from(`\ufeff${samples.requirements.bytes}`.replaceAll("\n", "\r\n"), "utf16le");
  expect(rows({ path: "requirements.txt", bytes })).toEqual(listed(EXPECTED.requirements));
});

const steps = "    steps:\n    - uses: a/b@v1";

test.each([
  ["ci.yml", `jobs:\n  a:\n    os: [\n      one\n    ]\n    if: "a\n    b"\n${steps}`, "a/b@v1!"],
  ["docker-compose.yml", `jobs:\n  a:\n    container: null\n${steps}\n    - uses: A/B@v1`, "a/b@v1!"],
  ["search.txt", "--no-cache-dir\na<=8", "a@null!"],
  ["requirements (1).txt", "a\nb", "a@null! b@null!"],
  ["requirements.txt", 'a==1; os_name == "nt"\na>=2; os_name != "nt"\na', "a@1! a@2!"],
  ["pyproject.toml", 'tool.poetry.dependencies.a = { file = "a.whl" }', "a:folder"],
  ["Cargo.toml", 'dependencies.a = "https://me:1secret@files.example"', "a@null!"],
  ["compose.yml", "include: [https://me:secret@files.example]\nservices: {}", "files.example:sent"],
  ["go.mod", "module a\nrequire x.example/a main", "x.example/a@null!"],
  ["Dockerfile", "ARG TAG=\nFROM a:$TAG", "library/a@null!"],
])("an odd %s is read (%#)", (path, text, expected) => {
  expect(rows(file(path, text))).toEqual(listed(expected));
});

test.each(["*secret", "!secret!a b", "!secret^ a"])("an error does not quote the value %s", (value) => {
  const { message } = refusal(file("compose.yml", `services:\n  a:\n    environment:\n      KEY: ${value}`));
  expect(message).toContain("line 4");
  expect(message).not.toContain("secret");
});

describe("an SBOM", () => {
  const part = (purl, properties = {}) => ({
    "bom-ref": /\/(\w+)/.exec(purl)[1],
    purl: `pkg:${purl}`,
    properties: Object.entries(properties).map(([name, value]) => ({ name, value })),
  });
  const bom = (components, graph = {}) =>
    file("bom.cdx.json", {
      specVersion: "1.6",
      metadata: { component: { "bom-ref": "root" } },
      components,
      dependencies: Object.entries(graph).map(([ref, dependsOn]) => ({ ref, dependsOn })),
    });
  const many = Array.from({ length: 101 }, (_, n) => part(`pypi/p${n}@1`));
  const direct = (sbom) => rows(sbom).filter((row) => row.endsWith("!"));

  test("with no graph has as direct a short list, and what it says is", () => {
    const written = part("pypi/written@1", { "syft:location:0:path": "/requirements.txt" });
    const go = part("golang/x.example/a@v1.0.0", { "cdx:go:indirect": "true" });
    expect(direct(bom([...many, written, part("pypi/range@>=2"), part("gem/a@1"), go]))).toEqual(
      listed("written@1! range@2! a@1!"),
    );
  });

  test("from GitHub, where the repository depends on everything, has no graph", () => {
    const packages = many.map(({ purl }) => ({
      SPDXID: purl,
      externalRefs: [{ referenceType: "purl", referenceLocator: purl }],
    }));
    const from = (creator) =>
      file("a.spdx.json", {
        spdxVersion: "SPDX-2.3",
        creationInfo: { creators: [`Tool: ${creator}`] },
        documentDescribes: ["root"],
        packages,
        relationships: packages.map(({ SPDXID }) => ({
          spdxElementId: "root",
          relationshipType: "DEPENDS_ON",
          relatedSpdxElement: SPDXID,
        })),
      });
    expect(direct(from("GitHub.com-Dependency-Graph"))).toEqual([]);
    expect(direct(from("another"))).toHaveLength(101);
  });

  test("that lists the project as a package has what that needs as direct", () => {
    const crates = ["app", "a", "b"].map((name) => part(`cargo/${name}@1.0.0`));
    const graph = { app: ["a"], a: ["b"] };
    expect(direct(bom(crates, graph))).toEqual(listed("app@1.0.0! a@1.0.0!"));
    expect(direct(bom(crates, { ...graph, root: ["app"] }))).toEqual(["app@1.0.0!"]);
  });

  test("skips what is private or from elsewhere, but not what came through a mirror", () => {
    const parts = [
      part("npm/web@1.0.0", { "cdx:npm:package:private": "true" }),
      part("npm/a@1.0.0?repository_url=https://cache.example"),
      part(`npm/fork@1.0.0?vcs_url=git%2Bhttps://git.example/fork%23${"a".repeat(40)}`),
      { ...part("npm/near"), version: "file:../near2" },
    ];
    expect(rows(bom(parts, { root: ["web"], web: ["a"] }))).toEqual(
      listed("web:folder a@1.0.0! fork:repository near:path"),
    );
  });
});

test("a repository's files are found by name", () => {
  const wanted = listed(
    "requirements/dev.txt dev-requirements.in docker-compose.prod.yml a/Dockerfile.dev action.yml",
  );
  const others = listed(
    "notes.txt MANIFEST.in requirements/README.txt Dockerfile.dockerignore dockerfile.go ci.yml",
  );
  expect([...wanted, ...others].filter(isManifestPath)).toEqual(wanted);
});

test.each([
  ["notes.txt", "Things to buy\nmilk\neggs", "This format is not supported"],
  ["requirements.txt", "a==1\n\nInstall these first", "line 3: This is not a requirement"],
  ["pyproject.toml", '[project]\nname = "a\n', "line 2: This is not valid TOML"],
  ["uv.lock", "version = 2", "version 2 is not supported"],
  ["poetry.lock", '[metadata]\nlock-version = "3.0"', "lock-version 3.0 is not supported"],
  ["poetry.lock", '[[package]]\nname = "a"', "it may be cut short"],
  ["Cargo.lock", '[[package]]\nname = "a"\ndependencies = ["b"]', "It needs b but has no entry"],
  ["uv.lock", 'version = 1\n[[package]]\nname = "a"\ndependencies = [{ name = "b" }]', "It needs b but"],
  ["Cargo.lock", 'version = "4"', "must be a number, with no quotes"],
  ["uv.lock", 'version = "1"', "must be a number, with no quotes"],
  ["Cargo.lock", "version = 5", "version 5 is not supported"],
  ["Cargo.lock", 'version = 3\n[[package]]\nversion = "1"', "line 2: This package has no name"],
  ["go.mod", "module a\nrequire (\n\tx.example/a v1.0.0", "line 2: This block is never closed"],
  ["go.mod", "module a\nrequire x.example/a", "line 2: Write this as"],
  ["Dockerfile", "# a\nFROM a\nFORM b", "line 3: A Dockerfile has no such instruction"],
  ["Dockerfile", "#".repeat(2 ** 20 + 1), "at most 1 MB together"],
  ["compose.yml", "Not Found", "must be a map"],
  ["bom.xml", '<bom xmlns="http://cyclonedx.org/schema/bom/1.5">', "CycloneDX in XML is not supported"],
  ["sbom.json", '{"@context": "https://spdx.org/rdf/3.0.1/spdx-context.jsonld"}', "SPDX 3 is not supported"],
  ["sbom.spdx", "SPDXVersion: SPDX-2.3", "tags and values is not supported"],
])("%s is refused with the cause (%#)", (path, text, cause) => {
  expect(refusal(file(path, text)).message).toContain(cause);
});

test("a damaged file gives a result or a stated error", () => {
  const property = survivesDamage(Object.values(samples), samples.pyproject, samples.cargo);
  fc.assert(property, { seed: 20240116, numRuns: 1500 });
});
