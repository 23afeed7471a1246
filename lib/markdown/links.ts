/** Where the notes were published. */
export interface Place {
  /** The host's root, without a final slash. */
  origin: string;
  /** `owner/name`. */
  repository: string;
  /** The repository's files at the release's tag. */
  files: string;
  release: string;
  /** What follows a repository's address in those of its pages. Null where there is no repository. */
  pages: string | null;
}

const MAX_URL_LENGTH = 2_000;

const GITHUB = { pages: "", files: "blob", release: "releases/tag" };
const LAYOUTS: Record<string, typeof GITHUB> = {
  gitlab: { pages: "/-", files: "-/blob", release: "-/releases" },
  gitea: { ...GITHUB, files: "src/tag" },
};

export function locate(projectUrl: string, tag: string, source = ""): Place {
  const layout = LAYOUTS[source] ?? GITHUB;
  const { origin, pathname } = new URL(projectUrl);
  const repository = pathname.replace(/^\/|\/$/g, "");
  const ref = tag.split("/").map(encodeURIComponent).join("/");
  return {
    origin,
    repository,
    files: `${origin}/${repository}/${layout.files}/${ref}/`,
    release: `${origin}/${repository}/${layout.release}/${ref}`,
    pages: source === "feed" ? null : layout.pages,
  };
}

/** `address` in its normal form if it is an http(s) or mailto URL of a sane length, else null. */
export function webUrl(address: string, base?: string): string | null {
  const url = URL.parse(address, base);
  return url && /^(https?|mailto):$/.test(url.protocol) && url.href.length <= MAX_URL_LENGTH
    ? url.href
    : null;
}

/** As on GitHub, a path names a file of the repository and a fragment a part of the release's page. */
export function resolveLink(address: string, place: Place): string | null {
  if (address === "") return null;
  if (address.startsWith("#")) return webUrl(address, place.release);
  if (address.startsWith(`/${place.repository}/`)) return webUrl(address, place.origin);
  return webUrl(address.replace(/^\/(?!\/)/, "./"), place.files);
}

const SHORTENABLE = /^\/([\w.-]+\/[\w.-]+)\/(pull|issues|discussions|commit|compare)\/([^?#]+?)\/?(#.*)?$/;

/** GitHub's short name for the URL of a pull request, issue, commit or comparison. */
export function shortName(url: string, place: Place): string | null {
  const match = url.startsWith(place.origin) && SHORTENABLE.exec(url.slice(place.origin.length));
  if (!match) return null;
  const [, repository = "", kind, subject = "", fragment = ""] = match;
  const other = repository.toLowerCase() === place.repository.toLowerCase() ? "" : repository;
  const comment = /comment|discussion_r/.test(fragment) ? " (comment)" : "";

  if (kind !== "commit" && kind !== "compare") {
    return /^\d+$/.test(subject) ? `${other}#${subject}${comment}` : null;
  }
  const revisions = subject.replace(/\b([\da-f]{7})[\da-f]{33}\b/g, "$1").replace(/%40/g, "@");
  return `${other && `${other}@`}${revisions}${comment}`;
}
