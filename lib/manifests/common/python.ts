import { sourceOf } from "@/lib/sources";
import type { Row } from "../manifest";
import { boundsOf } from "./bounds";
import { WHY } from "./rows";
import type { Fields } from "./values";

export const pythonName = (name: string) => sourceOf({ source: "pypi" }).keyOf(name);

export const pythonRow = (name: string, range: string): Row => ({
  source: "pypi",
  name: pythonName(name),
  ...boundsOf("pypi", range),
  direct: true,
});

const NAME_AND_REST = /^([a-z\d][\w.-]*)\s*(?:\[[\w\s,.-]*\]\s*)?([@;(<>=!~][^]*)?$/i;
const CLAUSE = /^(?:[<>]=?|[=!~]=|===)\s*[\w.!+*-]+$/;
const LOCATION = /^(?:[a-z][a-z+]*:\/|file:|git[+@]|[.\\/]|~\/|\$\{|[a-z]:\\|[\w.-]+[\\/]\S*$)/i;
const ARCHIVE = /\.(?:whl|zip|tar\.gz|tgz)$/;

function whyElsewhere(location: string) {
  if (/^git[+:@]/.test(location)) return WHY.git;
  return /^(?!file)[a-z+]+:\/\//i.test(location) ? WHY.url : WHY.local;
}

/** A URL or a path. Any part of a URL but its last may be a credential. */
export function locationRow(text: string): Row {
  const location = text.split(/[\s;]/, 1)[0]!;
  const reason = whyElsewhere(location);
  const egg = /[#&]egg=([\w.-]+)/.exec(location)?.[1];
  if (egg) return { name: pythonName(egg), reason };
  if (reason === WHY.local) return { name: location, reason };
  const last = URL.parse(location)?.pathname.split("@")[0]!.split("/").findLast(Boolean);
  return { name: last ?? "A URL", reason };
}

/** One requirement of PEP 508, or a location as pip takes it. Null for other text. */
export function requirementRow(text: string): Row | null {
  const [, name, rest = ""] = NAME_AND_REST.exec(text) ?? [];
  if (!name || ARCHIVE.test(name)) return name || LOCATION.test(text) ? locationRow(text) : null;
  if (rest.startsWith("@")) return { name: pythonName(name), reason: whyElsewhere(rest.slice(1).trim()) };
  const written = rest.split(";", 1)[0]!.trim();
  const range = written.replace(/^\((.*)\)$|,$/, "$1").trim();
  if (range && !range.split(",").every((clause) => CLAUSE.test(clause.trim()))) return null;
  return pythonRow(name, range);
}

/** Why the table that says where a package comes from rules it out. uv and Poetry share these keys. */
export function whyNotFromIndex({ git, url, path, file, workspace, editable, virtual, directory }: Fields) {
  if (git) return WHY.git;
  if (url) return WHY.url;
  return path || file || workspace || editable || virtual || directory ? WHY.local : undefined;
}
