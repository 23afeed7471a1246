import { PackageURL } from "packageurl-js";
import { sourceOf } from "@/lib/sources";
import { boundsOf } from "./bounds";
import { pythonName } from "./python";
import { isPublicRegistry, WHY, type Row } from "./rows";

export interface Component {
  /** What the graph calls it. */
  id: string;
  purl: string;
  name: string;
  version: string;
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
  if (/^(?:NOASSERTION|NONE|UNKNOWN|\(devel\)|sha256:.*|[\da-f]{40})?$/i.test(written))
    return { version: null };
  const isTag = /^(?![vx][.\d])[a-z][\w.-]*$/i.test(written) && /\d/.test(written);
  if (source === "docker" || isTag) return { version: written };
  return boundsOf(source, source === "go" ? written.replace(/^(?=\d)/, "v") : written);
}

export function componentRow(component: Component, direct: boolean): Row {
  const skip = (reason: string) => ({ name: component.name || "A component", reason });
  if (!component.purl) return skip("It has no package URL.");
  const purl = component.purl.length <= LONGEST && parse(component.purl);
  if (!purl) return skip("Its package URL cannot be read.");
  const { type, path, query } = purl;
  const source = SOURCES.get(type);
  if (!source) return skip(`Packages of the type ${type} are not supported.`);

  const { hostOf, parseName } = sourceOf({ source });
  const registry = query.get("repository_url");
  if (query.get("download_url")?.startsWith("file:")) return skip(WHY.local);
  // Where the host is part of a name, the source reads it from the package URL.
  if (registry && !hostOf && !isPublicRegistry(registry)) return skip(WHY.registry);
  const name = (hostOf && parseName(component.purl)) || nameOf(source, path, component);
  const tag = source === "docker" ? query.get("tag") : null;
  return { source, name, ...boundsIn(source, tag ?? purl.version ?? component.version), direct };
}
