import { inPath, tidyPasted } from "../common/names";
import { config } from "@/lib/platform/config";

const OWNER = /^[a-z\d][\w-]{0,38}$/i;
const REPOSITORY = /^(?!\.\.?$)[\w.-]{1,100}(?<!\.git)$/i;
// With a scheme a colon starts the port; without one, as in git@host:path, it starts the path.
const WITH_SCHEME = /^[a-z+]+:\/\/(?:[^@/]+@)?([^/:]+)(?::\d+)?[:/](.*)$/i;
const WITHOUT_SCHEME = /^(?:[^@/]+@)?([^/:]+)[:/]\/?(.*)$/;

/** The path of a link to GitHub, or null when the text is not one. */
function pathOfLink(text: string) {
  const [, host, path] = WITH_SCHEME.exec(text) ?? WITHOUT_SCHEME.exec(text) ?? [];
  const api = new URL(config().GITHUB_API_URL);
  // Another port of the same machine is another site.
  const enterprise = /^https?:/i.test(text) && URL.parse(text)?.port !== api.port ? null : api.hostname;
  const site = host?.toLowerCase().replace(/^www\./, "");
  if (site === "api.github.com") return path!.replace(/^repos\//, "");
  return ["github.com", "raw.githubusercontent.com", enterprise].includes(site!) ? path! : null;
}

/** A user or an organisation, from its name or a link to its profile, stars or repositories. */
export function parseOwner(text: string) {
  const path = pathOfLink(text)
    ?.split(/[?#]/)[0]!
    .replace(/^(?:orgs|stars|users)\/([^/]+).*/, "$1");
  const owner = (path ?? text).replace(/^@|\/$/g, "");
  return OWNER.test(owner) ? owner : null;
}

/** `owner/repository` from that form, from a link to any of its pages, or from a clone address. */
export function parseName(pasted: string) {
  const named = tidyPasted(pasted).replace(/^(git|gh repo) clone\s+|^github:/i, "");
  const text = tidyPasted(named).replace(/\s*\/\s*/g, "/");
  const link = pathOfLink(text);
  const parts = link
    ? link.split(/[?#]/)[0]!.split("/").slice(0, 2)
    : text.replace(/^[@/]|\/$/g, "").split("/");
  const [owner = "", repository = ""] = parts;
  const name = repository.replace(/\.git$/i, "");
  return parts.length === 2 && OWNER.test(owner) && REPOSITORY.test(name) ? `${owner}/${name}` : null;
}

export const tagUrl = (repositoryUrl: string, tag: string) => `${repositoryUrl}/releases/tag/${inPath(tag)}`;
