// Small JavaScript lockfiles, each with the odd entries of its format.

export const file = (path, content) => ({
  path,
  bytes: Buffer.from(typeof content === "string" ? content : JSON.stringify(content, null, 2)),
});

export const manifest = file("package.json", {
  workspaces: ["packages/*"],
  dependencies: { debug: "^4.0.0", tiny: "npm:ms@^1.0.0", fork: "github:acme/fork" },
});
export const member = file("packages/web/package.json", { name: "web", dependencies: { debug: "^2.0.0" } });

export const npm3 = file("package-lock.json", {
  lockfileVersion: 3,
  packages: {
    "": JSON.parse(manifest.bytes),
    "packages/web": { dependencies: { debug: "^2.0.0", zip: "https://files.example/zip.tgz" } },
    "packages/web/node_modules/debug": { version: "2.6.9" },
    "../tools": { version: "1.0.0", dependencies: { ms: "^2.0.0" } },
    "node_modules/tools": { resolved: "../tools", link: true },
    "node_modules/web": { resolved: "packages/web", link: true },
    "node_modules/debug": { version: "4.3.4", resolved: "https://mirror.example/x/debug/4.3.4" },
    "node_modules/ms": { version: "2.1.2" },
    "node_modules/tiny": { name: "ms", version: "1.0.0" },
    "node_modules/zip": { version: "1.0.0", resolved: "https://files.example/zip.tgz" },
    "node_modules/fork": { version: "1.0.0", resolved: "git+ssh://git@github.com/acme/fork.git#abc" },
    "node_modules/fork/node_modules/@s/inner": { version: "3.0.0", inBundle: true },
  },
});

export const npm1 = file("npm-shrinkwrap.json", {
  lockfileVersion: 1,
  dependencies: {
    debug: { version: "4.3.4", requires: { ms: "2.1.2" }, dependencies: { ms: { version: "2.1.2" } } },
    ms: { version: "2.0.0" },
    tiny: { version: "npm:ms@1.0.0" },
    fork: { version: "github:acme/fork#abc", requires: { debug: "^4.0.0" } },
  },
});

export const pnpm5 = file(
  "pnpm-lock.yaml",
  `lockfileVersion: 5.4
specifiers: {tools: 'link:../tools'}
dependencies:
  '@s/a_b': 1.0.0_@s+peer@2.0.0
  tiny: /ms/1.0.0
  fork: github.com/acme/fork/abc
  far: mirror.example/far/3.0.0
  tools: link:../tools
packages:
  /@s/a_b/1.0.0_@s+peer@2.0.0: {}
  /@s/peer/2.0.0: {}
  /ms/1.0.0: {}
  mirror.example/far/3.0.0: {name: far, version: 3.0.0, resolution: {tarball: 'https://mirror.example/far.tgz'}}
  github.com/acme/fork/abc:
    {name: fork, version: 1.0.0, resolution: {tarball: 'https://codeload.github.com/acme/fork/tar.gz/abc'}}
`,
);

export const pnpm6 = file(
  "pnpm-lock.yaml",
  `lockfileVersion: '6.0'
dependencies:
  debug: {specifier: ^4.0.0, version: 4.3.4(patch_hash=abc)(@s/peer@2.0.0)}
  tiny: {specifier: npm:ms@^1.0.0, version: /ms@1.0.0}
packages:
  /debug@4.3.4(patch_hash=abc)(@s/peer@2.0.0): {}
  /@s/peer@2.0.0: {}
  /ms@1.0.0: {}
  file:tools: {name: tools, resolution: {directory: tools, type: directory}}
`,
);

export const pnpm9 = file(
  "pnpm-lock.yaml",
  `---
lockfileVersion: '9.0'
importers:
  .:
    configDependencies: {hooks: {specifier: 1.0.0, version: 1.0.0}}
    packageManagerDependencies: {pnpm: {specifier: 11.0.0, version: 11.0.0}}
packages: {hooks@1.0.0: {}, pnpm@11.0.0: {}}
snapshots: {}
---
lockfileVersion: '9.0'
importers:
  .:
    dependencies:
      debug: {specifier: 'catalog:', version: 4.3.4(a@1.0.0(b@1.0.0))}
      tiny: {specifier: npm:ms@^1.0.0, version: ms@1.0.0}
      web: {specifier: workspace:*, version: link:packages/web}
  packages/web:
    devDependencies: {debug: {specifier: ^2.0.0, version: 2.6.9}}
packages:
  debug@2.6.9: {}
  debug@4.3.4: {}
  ms@1.0.0: {}
  ms@2.1.2: {}
  fork@https://codeload.github.com/acme/fork/tar.gz/abc: {version: 1.0.0}
snapshots: {}
`,
);

export const classic = file(
  "yarn.lock",
  `# yarn lockfile v1

debug@^2.0.0:
  version "2.6.9"

debug@^4.0.0:
  version "4.3.4"
  resolved "https://mirror.example/debug-4.3.4.tgz#abc"
  dependencies:
    ms "^2.0.0"
    old "^1.0.0"

"fork@github:acme/fork":
  version "1.0.0"
  dependencies:
    debug "^4.0.0"

ms@^2.0.0, ms@^2.1.0:
  version "2.1.2"

old@2.0.0, old@^1.0.0:
  version "2.0.0"

"tiny@npm:ms@^1.0.0":
  version "1.0.0"
`,
);

export const berry = file(
  "yarn.lock",
  `__metadata:
  version: 6
"debug@npm:2.6.9":
  resolution: "debug@npm:2.6.9::__archiveUrl=https%3A%2F%2Fmirror.example%2Fdebug"
"debug@npm:^4.0.0":
  resolution: "debug@npm:4.3.4"
"@s/fixed@patch:@s/fixed@npm%3A1.0.0#./fix.patch::locator=shop":
  resolution: "@s/fixed@patch:@s/fixed@npm%3A1.0.0#./fix.patch::version=1.0.0&hash=abc"
  dependencies: {debug: ^4.0.0}
"fork@acme/fork":
  resolution: "fork@https://github.com/acme/fork.git#commit=abc"
"tiny@npm:ms@^1.0.0":
  resolution: "ms@npm:1.0.0"
"shop@workspace:.":
  resolution: "shop@workspace:."
  dependencies:
    "@s/fixed": "patch:@s/fixed@npm%3A1.0.0#./fix.patch"
    debug: ^2.0.0
    tiny: "npm:ms@^1.0.0"
`,
);

export const bun = file(
  "bun.lock",
  `{
  "lockfileVersion": 1,
  "workspaces": {
    "": { "dependencies": { "tiny": "npm:ms@^1.0.0", }, },
    "packages/web": { "name": "web", "dependencies": { "debug": "^2.0.0", }, },
  },
  "packages": {
    "debug": ["debug@4.3.4", "", {}, "sha512-a"],
    "fork": ["fork@github:acme/fork#abc", {}, "acme-fork-abc"],
    "tiny": ["ms@1.0.0", "", {}, "sha512-b"],
    "web": ["web@workspace:packages/web"],
    "web/debug": ["debug@2.6.9", "", {}, "sha512-c"],
  }
}`,
);

export const SAMPLES = [manifest, npm3, npm1, pnpm5, pnpm6, pnpm9, classic, berry, bun];
