import { config } from "@/lib/platform/config";
import { asUrl, looksLikeHost, readPackageUrl, SCHEME, siteOf, splitSite } from "../common/host/name";
import { tidyPasted } from "../common/names";

const HUB_HOSTS = [
  "docker.io",
  "index.docker.io",
  "registry-1.docker.io",
  "registry.hub.docker.com",
  "hub.docker.com",
];
const PART = /^[a-z\d](?:[\w.-]*[a-z\d])?$/;
const LONGEST = 255;

const HUB_PAGE =
  /^(?:https?:\/\/)?hub\.docker\.com\/(?:_|(?:r|repository\/docker|layers)\/([^/]+))\/([^/?#]+)/i;
const QUAY_PAGE = /^(?:https?:\/\/)?quay\.io\/repository\/([^?#]+)/i;
const GITHUB_PAGE = /^(?:https?:\/\/)?github\.com\/([^/]+)\/[^/]+\/pkgs\/container\/([^/?#]+)/i;
const PREFIXED = /^(?:(?:docker|oci):(?:\/\/)?\s*|docker pull\s+)(.+)/i;
const KNOWN_REGISTRY =
  /^(?:https:\/\/)?(?:(?:index\.)?docker\.io|[gl][hs]cr\.io|quay\.io|(?:\w+\.)?gcr\.io|public\.ecr\.aws|mcr\.microsoft\.com|registry\.(?:k8s\.io|gitlab\.com))\//i;
/** With nothing before it, only its tag says that it is an image. */
const TAGGED = /^(?:[\w.:-]+\/)*[\w.-]+:(?:v?\d[\w.-]*|latest|alpine|stable)(?:@sha256:[\da-f]+)?$/;

function referenceIn(text: string) {
  const packageUrl = readPackageUrl(text, ["docker", "oci"]);
  if (packageUrl) {
    const { type, site, path, version = "" } = packageUrl;
    // An OCI package's address has its name in it already.
    const name = type === "oci" && site?.endsWith(`/${path}`) ? site : [site, path].filter(Boolean).join("/");
    return /^(?!sha256)[\w.-]+$/.test(version) ? `${name}:${version}` : name;
  }
  const [hub, onGitHub] = [HUB_PAGE.exec(text), GITHUB_PAGE.exec(text)];
  if (hub) return `${hub[1] ?? "library"}/${hub[2]}`;
  if (onGitHub) return `ghcr.io/${onGitHub[1]}/${onGitHub[2]!.replace(/%2f/gi, "/")}`;
  if (QUAY_PAGE.test(text)) return `quay.io/${QUAY_PAGE.exec(text)![1]}`;
  return PREFIXED.exec(text)?.[1] ?? (KNOWN_REGISTRY.test(text) || TAGGED.test(text) ? text : null);
}

const namesHost = (text: string) =>
  SCHEME.test(text) || (text.includes("/") && looksLikeHost(text.split("/")[0]!));

/** An image's name and its tag, from a reference, a package URL or a link to its page. */
export function parseImage(pasted: string) {
  const reference = referenceIn(tidyPasted(pasted));
  const [, text, tag] =
    /^([^\s@?#]+?)\/?(?::(\w[\w.-]{0,127}))?(?:@sha256:[\da-f]+)?$/.exec(reference ?? "") ?? [];
  const url = text ? asUrl(namesHost(text) ? text : `docker.io/${text}`) : null;
  const path = url?.pathname.slice(1).toLowerCase();
  if (!url || !path || path.length > LONGEST || !path.split("/").every((part) => PART.test(part)))
    return null;
  if (!HUB_HOSTS.includes(url.host)) return { name: `${siteOf(url)}/${path}`, tag };
  const name = path.includes("/") ? path : `library/${path}`;
  return name.split("/").length === 2 && !namesHost(name) ? { name, tag } : null;
}

export interface Image {
  /** Empty for Docker Hub. */
  host: string;
  path: string;
  registry: string;
  /** Its registry is one of the well-known ones, at an address that the operator set. */
  isKnown: boolean;
  url: string;
  tagUrl(tag: string): string;
}

export function locateImage(name: string): Image {
  const { DOCKER_REGISTRY_URL, GHCR_URL, QUAY_URL } = config();
  if (!namesHost(name)) {
    const url = `https://hub.docker.com/${name.startsWith("library/") ? name.replace("library", "_") : `r/${name}`}`;
    const tagUrl = (tag: string) => `${url}/tags?name=${tag}`;
    return { host: "", path: name, registry: DOCKER_REGISTRY_URL, isKnown: true, url, tagUrl };
  }
  const { host, origin, path } = splitSite(name);
  const known = { "https://ghcr.io": GHCR_URL, "https://quay.io": QUAY_URL }[origin];
  const url = `${origin}/${path}`;
  return { host, path, registry: known ?? origin, isKnown: !!known, url, tagUrl: () => url };
}
