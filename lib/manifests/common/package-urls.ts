import { PackageURL } from "packageurl-js";
import { sourceOf } from "@/lib/sources";
import type { Row } from "../manifest";
import { boundsOf } from "./bounds";
import { readSpec } from "./npm";
import { pythonName } from "./python";
import { WHY } from "./rows";

export interface Component {
  /** What the graph calls it. */
  id: string;
  purl: string;
  name: string;
  version: string;
  /** The file marks it as a part of the project. */
  isOwn?: boolean;
  /** What the file says of this outside its graph. */
  direct?: boolean;
}

const SOURCES = new Map(
  Object.entries({
    npm: "npm",
    pypi: "pypi",
    cargo: "crates",
    golang: "go",
    maven: "maven",
    gem: "rubygems",
    nuget: "nuget",
    docker: "docker",
    oci: "docker",
    github: "github",
    githubactions: "github",
    gitlab: "gitlab",
    gitea: "gitea",
  }),
);
const LONGEST = 2000;

function parse(purl: string) {
  if (purl.length > LONGEST) return null;
  try {
    const [type = "", namespace, name, version, qualifiers] = PackageURL.parseString(purl);
    const path = [namespace, name].filter(Boolean).join("/");
    return name ? { type: type.toLowerCase(), path, version, query: new URLSearchParams(qualifiers) } : null;
  } catch {
    return null;
  }
}

function nameOf(source: string, path: string, component: Component) {
  if (source === "pypi") return pythonName(path);
  if (source === "maven") return path.replace("/", ":");
  if (source === "github") return path.split("/", 2).join("/");
  // Tools lower the case of these in a package URL, and some cut a Go module's path short.
  const given = component.name.replace(/^(?:go|npm):/, "");
  const isFuller = `${given}/`.toLowerCase().startsWith(`${path}/`.toLowerCase());
  return isFuller && (source === "go" || source === "npm") ? given : path;
}

function boundsIn(source: string, written: string) {
  if (/^(?:NOASSERTION|NONE|UNKNOWN|\(devel\)|[\da-f]{40})?$/i.test(written) || /[:/]/.test(written))
    return { version: null };
  const isTag = /^(?![vx][.\d])[a-z][\w.-]*$/i.test(written) && /\d/.test(written);
  if (source === "docker" || isTag) return { version: written };
  return boundsOf(source, source === "go" ? written.replace(/^(?=\d)/, "v") : written);
}

/** A package of a registry may name its repository too, but not a commit. */
function whyElsewhere(query: URLSearchParams) {
  if (query.get("download_url")?.startsWith("file:")) return WHY.local;
  return /[#@][\da-f]{40}$/.test(query.get("vcs_url") ?? "") ? WHY.git : undefined;
}

/** A component's row, which is not yet direct, and the registry that its package URL names. */
export function readComponent(component: Component): { row: Row; registry?: string } {
  const skip = (reason: string) => ({ row: { name: component.name || "A component", reason } });
  if (!component.purl) return skip("It has no package URL.");
  const purl = parse(component.purl);
  if (!purl) return skip("Its package URL cannot be read.");
  const { type, path, query } = purl;
  const source = SOURCES.get(type);
  if (!source) return skip(`Packages of the type ${type} are not supported.`);

  const { hostOf, parseName, holds } = sourceOf({ source });
  // Where the host is part of a name, the source reads it from the package URL.
  const name = (hostOf && parseName(component.purl)) || nameOf(source, path, component);
  const version = (source === "docker" ? query.get("tag") : null) ?? purl.version ?? component.version;
  const rowOf = (name: string, version: string) => ({
    source,
    name,
    ...boundsIn(source, version),
    direct: false,
  });
  if (hostOf || holds === "repository") return { row: rowOf(name, version) };

  const reason = component.isOwn ? WHY.local : whyElsewhere(query);
  if (reason) return { row: { name, reason } };
  // Some tools copy a package.json's alias, path or git address into the version.
  const wanted = source === "npm" ? readSpec(name, version) : { name, range: version };
  if ("reason" in wanted) return { row: wanted };
  return { row: rowOf(wanted.name, wanted.range), registry: query.get("repository_url") ?? "" };
}
