// Lockfiles of any size, laid out as the package managers write them. The same seed gives the same packages.
import { createHash } from "node:crypto";

export interface LockedPackage {
  name: string;
  version: string;
  direct: boolean;
  integrity: string;
  needs: LockedPackage[];
}

const WORDS = ["parse", "stream", "color", "util", "cache", "glob", "path", "type", "event", "json", "async"];

/** Each name is there once. One in twenty is direct, and something depends on each of the others. */
export function makePackages(count: number, seed = 1) {
  const directCount = Math.ceil(count / 20);
  const packages: LockedPackage[] = [];
  for (let index = 0; index < count; index++) {
    const hash = createHash("sha512").update(`${seed}:${index}`).digest();
    const below = (limit: number, slot: number) => hash.readUInt32BE(slot * 4) % limit;
    const word = (slot: number) => WORDS[below(WORDS.length, slot)];
    const made = {
      name: `${below(3, 0) === 0 ? `@${word(1)}/` : ""}${word(2)}-${word(3)}-${index}`,
      version: `${below(9, 4)}.${below(20, 5)}.${below(12, 6)}`,
      direct: index < directCount,
      integrity: `sha512-${hash.toString("base64")}`,
      needs: [],
    };
    const parents = made.direct ? [] : [8, 9, 10].slice(below(3, 7)).map((slot) => below(index, slot));
    for (const parent of new Set(parents)) packages[parent]!.needs.push(made);
    packages.push(made);
  }
  return packages;
}

const directOf = (packages: LockedPackage[]) => packages.filter(({ direct }) => direct);
const ranges = (packages: LockedPackage[]) =>
  Object.fromEntries(packages.map(({ name, version }) => [name, `^${version}`]));
const tarball = ({ name, version }: LockedPackage) =>
  `https://registry.example/${name}/-/${name.split("/").at(-1)}-${version}.tgz`;
const quoted = (text: string, quote = '"') => (text.startsWith("@") ? quote + text + quote : text);
const lines = (packages: LockedPackage[], line: (each: LockedPackage) => string) =>
  packages.map(line).join("");
const needsOf = ({ needs }: LockedPackage, indent: string, line: (need: LockedPackage) => string) =>
  needs.length > 0 ? `${indent}dependencies:\n${lines(needs, (need) => `${indent}  ${line(need)}\n`)}` : "";

const root = (packages: LockedPackage[]) => ({
  name: "shop",
  version: "1.0.0",
  dependencies: ranges(directOf(packages)),
});

function packageLock(packages: LockedPackage[]) {
  const entries = packages.map((each) => [
    `node_modules/${each.name}`,
    {
      version: each.version,
      resolved: tarball(each),
      integrity: each.integrity,
      license: "MIT",
      dependencies: each.needs.length > 0 ? ranges(each.needs) : undefined,
      engines: { node: ">=18" },
    },
  ]);
  const all = { "": root(packages), ...Object.fromEntries(entries) };
  return JSON.stringify({ name: "shop", lockfileVersion: 3, requires: true, packages: all }, null, 2);
}

function pnpmLock(packages: LockedPackage[]) {
  const key = ({ name, version }: LockedPackage) => quoted(`${name}@${version}`, "'");
  const imported = ({ name, version }: LockedPackage) =>
    `      ${quoted(name, "'")}:\n        specifier: ^${version}\n        version: ${version}\n`;
  const described = (each: LockedPackage) =>
    `\n  ${key(each)}:\n    resolution: {integrity: ${each.integrity}}\n    engines: {node: '>=18'}\n`;
  const snapshot = (each: LockedPackage) => {
    const needs = needsOf(each, "    ", ({ name, version }) => `${quoted(name, "'")}: ${version}`);
    return `\n  ${key(each)}:${needs ? `\n${needs}` : " {}\n"}`;
  };
  return [
    "lockfileVersion: '9.0'\n",
    `importers:\n\n  .:\n    dependencies:\n${lines(directOf(packages), imported)}`,
    `packages:\n${lines(packages, described)}`,
    `snapshots:\n${lines(packages, snapshot)}`,
  ].join("\n");
}

function classicYarnLock(packages: LockedPackage[]) {
  const entry = (each: LockedPackage) =>
    `\n${quoted(`${each.name}@^${each.version}`)}:\n  version "${each.version}"\n` +
    `  resolved "${tarball(each)}"\n  integrity ${each.integrity}\n` +
    needsOf(each, "  ", ({ name, version }) => `${quoted(name)} "^${version}"`);
  return `# yarn lockfile v1\n\n${lines(packages, entry)}`;
}

function berryYarnLock(packages: LockedPackage[]) {
  const need = ({ name, version }: LockedPackage) => `${quoted(name)}: "npm:^${version}"`;
  const entry = (each: LockedPackage) =>
    `\n"${each.name}@npm:^${each.version}":\n  version: ${each.version}\n` +
    `  resolution: "${each.name}@npm:${each.version}"\n${needsOf(each, "  ", need)}` +
    `  checksum: 10c0/${Buffer.from(each.integrity.slice(7), "base64").toString("hex")}\n` +
    "  languageName: node\n  linkType: hard\n";
  return (
    `__metadata:\n  version: 8\n  cacheKey: 10c0\n${lines(packages, entry)}\n` +
    '"shop@workspace:.":\n  version: 0.0.0-use.local\n  resolution: "shop@workspace:."\n  dependencies:\n' +
    `${lines(directOf(packages), (each) => `    ${need(each)}\n`)}  languageName: unknown\n  linkType: soft\n`
  );
}

function bunLock(packages: LockedPackage[]) {
  const entry = ({ name, version, needs, integrity }: LockedPackage) => {
    const about = needs.length > 0 ? { dependencies: ranges(needs) } : {};
    return `    "${name}": ${JSON.stringify([`${name}@${version}`, "", about, integrity])},\n\n`;
  };
  return (
    `{\n  "lockfileVersion": 1,\n  "workspaces": ${JSON.stringify({ "": root(packages) }, null, 2)},\n` +
    `  "packages": {\n${lines(packages, entry)}  }\n}\n`
  );
}

function cargoLock(packages: LockedPackage[]) {
  const crate = ({ name }: LockedPackage) => name.replace("@", "").replace("/", "_");
  const needs = (list: LockedPackage[]) =>
    list.length > 0 ? `dependencies = [\n${lines(list, (need) => ` "${crate(need)}",\n`)}]\n` : "";
  const entry = (each: LockedPackage) =>
    `\n[[package]]\nname = "${crate(each)}"\nversion = "${each.version}"\n` +
    'source = "registry+https://github.com/rust-lang/crates.io-index"\n' +
    `checksum = "${createHash("sha256").update(each.integrity).digest("hex")}"\n${needs(each.needs)}`;
  return `version = 4\n${lines(packages, entry)}\n[[package]]\nname = "shop"\nversion = "1.0.0"\n${needs(directOf(packages))}`;
}

const WRITERS = {
  "package.json": ["package.json", (packages: LockedPackage[]) => JSON.stringify(root(packages), null, 2)],
  npm: ["package-lock.json", packageLock],
  pnpm: ["pnpm-lock.yaml", pnpmLock],
  "yarn classic": ["yarn.lock", classicYarnLock],
  "yarn berry": ["yarn.lock", berryYarnLock],
  bun: ["bun.lock", bunLock],
  cargo: ["Cargo.lock", cargoLock],
} as const;

export const LOCKFILE_KINDS = ["npm", "pnpm", "yarn classic", "yarn berry", "bun"] as const;

/** A file as `readManifests` takes it. */
export function makeLockfile(kind: keyof typeof WRITERS, packages: LockedPackage[]) {
  const [path, write] = WRITERS[kind];
  return { path, bytes: Buffer.from(write(packages)) };
}
