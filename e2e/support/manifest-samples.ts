// One small file of each format outside JavaScript, with the forms that are easy to get wrong.
import { file } from "./lockfile-samples";

const COMMIT = "0123456789abcdef0123456789abcdef01234567";

export const requirements = file(
  "requirements.txt",
  `--index-url https://me:secret@index.example/simple
-r other.txt
Zope.Interface[test, docs] == 6.0 ; python_version < "3.12" \\
    --hash=sha256:00ff
flask (>=2.1,<4)  # the server
six
-e .
-e git+https://me:secret@git.example/a.git@main#egg=My_Fork
lib @ https://me:secret@files.example/lib.zip
https://files.example/secret/tool.whl?token=secret
`,
);

export const pyproject = file(
  "pyproject.toml",
  `[project]
name = "My_App"
dependencies = ["Flask>=2.1", "core", "inside"]
optional-dependencies.all = ["my-app[fast]", "flask"]
[dependency-groups]
dev = ["idna~=3.4", { include-group = "lint" }]
[tool.uv.sources]
core = { workspace = true }
inside = [{ index = "ours" }]
`,
);

const PYPI = 'source = { registry = "https://pypi.org/simple" }';

export const uvLock = file(
  "uv.lock",
  `version = 1
[[package]]
name = "my-app"
source = { virtual = "." }
dependencies = [{ name = "flask" }, { name = "core" }]
dev-dependencies.dev = [{ name = "idna", version = "3.7" }]
[[package]]
name = "core"
source = { editable = "core" }
[[package]]
name = "inside"
source = { registry = "https://index.example" }
${["flask 3.0.0", "idna 3.7", "idna 2.0"]
  .map((each) => each.replace(/(.+) (.+)/, `[[package]]\nname = "$1"\nversion = "$2"\n${PYPI}`))
  .join("\n")}
`,
);

export const poetry = file(
  "pyproject.toml",
  `[tool.poetry.dependencies]
python = "^3.11"
Flask = { version = "^2.1", extras = ["async"] }
fork = { git = "https://git.example/fork" }
inside = { version = "1.0", source = "ours" }
[tool.poetry.group.dev.dependencies]
idna = [{ version = "2.0", python = "<3" }, { version = "3.*" }]
`,
);

export const poetryLock = file(
  "poetry.lock",
  `[[package]]
name = "Flask"
version = "2.3.0"
dependencies = { IDNA = "*" }
[[package]]
name = "idna"
version = "3.7"
[[package]]
name = "fork"
source = { type = "git", url = "https://git.example/fork" }
[[package]]
name = "inside"
source = { type = "legacy", url = "https://index.example", reference = "ours" }
[metadata]
lock-version = "2.1"
python-versions = "^3.11"
`,
);

export const cargo = file(
  "Cargo.toml",
  `[workspace.dependencies]
json = { package = "serde_json", version = "1" }
[workspace]
[dependencies]
core = { path = "core", version = "0.1" }
inside = { version = "1", registry = "ours" }
fork = "1"
[target.'cfg(unix)'.build-dependencies]
cc = "=1.0.5"
[patch.crates-io]
fork = { git = "https://git.example/fork" }
`,
);

const CRATES = "registry+https://github.com/rust-lang/crates.io-index";

export const cargoLock = file(
  "Cargo.lock",
  `version = 4
[[package]]
name = "core"
dependencies = ["serde_json", "cc 1.0.5 (${CRATES})"]
${[
  `serde_json 1.0.9 ${CRATES}`,
  `cc 1.0.5 ${CRATES}`,
  `cc 0.9.0 ${CRATES}`,
  "fork 1.0.0 git+https://git.example/fork",
  "inside 1.0.0 sparse+https://index.example/",
]
  .map((each) => each.replace(/(.+) (.+) (.+)/, '[[package]]\nname = "$1"\nversion = "$2"\nsource = "$3"'))
  .join("\n")}
`,
);

export const goMod = file(
  "go.mod",
  `module x.example/app
go 1.24
tool x.example/b/cmd
require "x.example/a" v1.0.0
require (
	x.example/b v0.0.0-20240101000000-0123456789ab // indirect; for the tool
	x.example/c v1.0.0
	x.example/d v1.0.0
	x.example/e v1.0.0
)
exclude x.example/e v1.0.0
replace (
	x.example/a v0.9.0 => x.example/never v1.0.0
	x.example/c v1.0.0 => x.example/fork/v2 v2.1.0
	x.example/c => ../c
	x.example/d => ./d
)
`,
);

export const compose = file(
  "compose.yaml",
  `include: [more.yaml]
x-base: &base
  image: postgres:\${PG:-\${FALLBACK-1.10}}
services:
  db: { <<: *base }
  app: { build: ., image: mine }
  worker: { image: mine }
  cache: { image: docker.io/redis, build: !reset null }
  pinned: { image: "ghcr.io/Owner/app@sha256:00ff" }
  port: { image: "images.example:5000/app:2@sha256:00ff" }
  open: { image: "nginx:$TAG" }
  unknown: { image: $IMAGE }
`,
);

export const dockerfile = file(
  "Dockerfile",
  `# syntax=docker/dockerfile:1
ARG MAJOR=20 BASE
ARG TAG="\${MAJOR}-alpine"
FROM --platform=$BUILDPLATFORM \\
  # a comment
  node:\${TAG} as Build
ARG TAG=other
RUN <<ONE cat << TWO
FROM not-this
ONE
FROM nor-this
TWO
RUN --mount=type=bind,from=busybox:1.36,target=/b cat <<<text
FROM build
FROM $BASE
FROM scratch
COPY --from=0 /a /a
COPY --from=ghcr.io/owner/tool:$TAG /a /a
`,
);

export const workflow = file(
  ".github/workflows/ci.yml",
  `jobs:
  shared:
    uses: acme/flows/.github/workflows/a.yml@1.10
  test:
    container: node:20
    services:
      db: { image: "postgres:\${{ matrix.postgres }}" }
    steps:
      - uses: acme/pinned/sub@${COMMIT} # tag=v4.2.1
      - uses: acme/bare@${COMMIT.replace("0", "f")}
      - uses: acme/branch@release/v1
      - uses: ./here
      - uses: docker://alpine:3.20
        with: { uses: not/this@v1 }
`,
);

const component = (purl, more = {}) => ({ "bom-ref": purl, name: "part", purl: `pkg:${purl}`, ...more });

export const cyclonedx = file("bom.json", {
  bomFormat: "CycloneDX",
  specVersion: "1.6",
  metadata: { component: { "bom-ref": "app" } },
  components: [
    { "bom-ref": "lock", name: "lock" },
    component("npm/%40a/b@1.0.0", { components: [component("maven/org.a/b@2.0?type=jar")] }),
    component("golang/x.example/big@1.0.0#sub", { name: "x.example/Big/sub" }),
    component("oci/app@sha256%3A00ff?repository_url=ghcr.io/owner/app&tag=3"),
    component("gem/rack@3.0.0"),
    component("nuget/A.B@1.0.0"),
    component("deb/debian/bash@5", { name: "bash" }),
    component("pypi/inside@1?repository_url=https://index.example", { name: "inside" }),
  ],
  dependencies: [
    { ref: "app", dependsOn: ["lock"] },
    { ref: "lock", dependsOn: ["npm/%40a/b@1.0.0", "app"] },
  ],
});

const spdxPackage = (SPDXID, purl, versionInfo) => ({
  SPDXID,
  name: SPDXID,
  versionInfo,
  externalRefs: [{ referenceType: "purl", referenceLocator: `pkg:${purl}` }],
});

export const spdx = file("export.json", {
  sbom: {
    spdxVersion: "SPDX-2.3",
    packages: [
      spdxPackage("app", "github/acme/app@main", "main"),
      spdxPackage("a", "pypi/A_b", ">= 2.0,< 3"),
      spdxPackage("b", "cargo/b@%5E1.2", "^1.2"),
      spdxPackage("c", "githubactions/acme/c/sub@4.%2A.%2A", "4.*.*"),
      spdxPackage("d", "maven/org.a/d", "[1.5,2.0)"),
    ],
    relationships: ["document DESCRIBES app", "app DEPENDS_ON a", "b DEV_DEPENDENCY_OF app", "a DEPENDS_ON c"]
      .map((each) => each.split(" "))
      .map(([spdxElementId, relationshipType, relatedSpdxElement]) => ({
        spdxElementId,
        relationshipType,
        relatedSpdxElement,
      })),
  },
});
