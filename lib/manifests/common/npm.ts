// What JavaScript's package managers agree on: names, and the ways to ask for a package.
import minVersion from "semver/ranges/min-version.js";
import satisfies from "semver/functions/satisfies.js";
import valid from "semver/functions/valid.js";
import validRange from "semver/ranges/valid.js";
import { MANIFEST_LIMITS, type Skipped, type Row } from "../manifest";
import { WHY } from "./rows";
import { entriesOf, fieldsOf, listOf, textOf } from "./values";

/** A package of the registry with a version, a range or a tag; or why it is none. */
export type Wanted = { name: string; range: string } | Skipped;

export const WORKSPACE = "It is a package of this workspace.";
export const PATH = "It comes from a local path.";
const JSR = "It comes from JSR.";

const ELSEWHERE: [spec: RegExp, reason: string][] = [
  [/^(?:workspace|root):/, WORKSPACE],
  [/^(?:file:|link:|portal:|\.|~\/|\/|[a-z]:[\\/])/i, PATH],
  [/^(?:git[+:@]|ssh:|github:|gitlab:|bitbucket:|gist:|https:\/\/codeload\.github\.com\/)/, WHY.git],
  [
    /^https?:[^#]*\.git(?:#|$)|^https?:\/\/github\.com\/[^/]+\/[^/#]+(?:#|$)|^[\w.-]+\/[\w.-]+(?:#|$)/,
    WHY.git,
  ],
  [/^https?:/, WHY.url],
  [/^jsr:/, JSR],
  [/\.(?:tgz|tar\.gz)$/, PATH],
  [/[:/]/, "It does not come from the npm registry."],
];

/** `name@rest`, where the name may have a scope. */
export function splitAt(text: string): [name: string, rest: string] {
  const at = text.indexOf("@", 1);
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at + 1)];
}

/** Yarn's `patch:name@npm%3A1.0.0#file`, which may itself be patched. */
const unpatched = (spec: string) =>
  spec
    .replace(/%(?:25)*(3A|40|23|2B|5E|20)/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .split("#", 1)[0]!
    .split("patch:")
    .at(-1)!;

/** Reads what stands after a name in a manifest or a lockfile. An alias gives the real package. */
export function readSpec(name: string, written: string): Wanted {
  let spec = written.trim();
  if (spec.startsWith("patch:")) [name, spec] = splitAt(unpatched(spec));
  if (spec.startsWith("npm:")) {
    spec = spec.slice("npm:".length).split("::", 1)[0]!;
    // Yarn also puts `npm:` before a plain range.
    if (spec.includes("@") || (/^[a-z]/i.test(spec) && !isRange(spec))) [name, spec] = splitAt(spec);
  }
  const reason = name.startsWith("@jsr/") ? JSR : ELSEWHERE.find(([pattern]) => pattern.test(spec))?.[1];
  return reason ? { name, reason } : { name, range: spec };
}

// Loosely, as npm reads them.
const LOOSE = { loose: true };

const isRange = (range: string) =>
  range.length <= MANIFEST_LIMITS.characters && validRange(range, LOOSE) !== null;

export const allows = (range: string, version: string) =>
  range === "*" || (isRange(range) && satisfies(version, range, LOOSE));

/** A manifest's row. */
export function fromRange(wanted: Wanted): Row {
  if ("reason" in wanted) return wanted;
  const { name, range } = wanted;
  const exact = valid(range, LOOSE);
  if (exact) return { source: "npm", name, version: exact, direct: true };
  const lowest = isRange(range) ? minVersion(range, LOOSE)?.version : undefined;
  const version = !lowest || /^0\.0\.0(?:-0)?$/.test(lowest) ? null : lowest;
  return { source: "npm", name, version, range: range || "*", direct: true };
}

export const INSTALLED = ["optionalDependencies", "dependencies", "devDependencies"];
const SECTIONS = [...INSTALLED, "peerDependencies"];

/** The names and specs that a package asks for. Of a name in two sections, the installed one counts. */
export function declared(manifest: unknown, sections = SECTIONS) {
  const specs = new Map<string, string>();
  for (const section of sections)
    for (const [name, spec] of entriesOf(fieldsOf(manifest)[section]))
      if (!specs.has(name)) specs.set(name, textOf(spec));
  return specs;
}

export function workspaceGlobs(manifest: unknown) {
  const { workspaces } = fieldsOf(manifest);
  return listOf(fieldsOf(workspaces).packages ?? workspaces).map(textOf);
}
