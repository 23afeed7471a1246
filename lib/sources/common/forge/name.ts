import type { Forge } from "./forge";
import { asUrl, looksLikeHost, readPackageUrl, SCHEME, siteOf, splitSite } from "../host/name";
import { tidyPasted } from "../names";

const SEGMENT = /^(?!\.+$)[\w.+-]{1,255}(?<!\.git)$/i;
const LONGEST = 500;
const SSH = /^(?:ssh:\/\/(?:[^@/]+@)?([^/:]+)(?::\d+)?[:/]|[^@/]+@([^/:]+):)/i;

/** A group may have a dot in its name, but a host is followed by two segments at least. */
function namesHost(text: string) {
  const segments = text.split("/");
  return SCHEME.test(text) || (segments.length > 2 && looksLikeHost(segments[0]!));
}

/** Where a name is read. Only the usual host has an empty `host`, and a token. */
export function locateRepository(forge: Forge, name: string) {
  const { host, url, token } = forge.usual();
  const site = namesHost(name) ? splitSite(name) : { host, origin: `https://${host}`, path: name };
  return site.origin === `https://${host}`
    ? { host: "", root: url, path: site.path, token }
    : { host: site.host, root: site.origin, path: site.path, token: undefined };
}

/** The name of a repository at this path, or null if there can be none. */
export function nameAt(forge: Forge, root: string, path: string) {
  const segments = path.split("/");
  if (segments.length < 2 || path.length > LONGEST || !segments.every((each) => SEGMENT.test(each)))
    return null;
  const { host, url } = forge.usual();
  if (root !== url) return `${siteOf(new URL(root))}/${path}`;
  return namesHost(path) ? `${host}/${path}` : path;
}

/** A name from `id:name`, a package URL, a clone address or a link to any of its pages. */
export function parseForgeName(forge: Forge, pasted: string) {
  const usual = forge.usual();
  const given = tidyPasted(pasted);
  const packageUrl = readPackageUrl(given, [forge.id]);
  const stated = packageUrl
    ? [packageUrl.site, packageUrl.path].filter(Boolean).join("/")
    : new RegExp(`^${forge.id}:\\s*(.+)`, "i").exec(given)?.[1];
  const text = (stated ?? given)
    .replace(/^git\+(?=[^/]*[:@])/, "")
    .replace(/^git:\/\//, "https://")
    .replace(SSH, "https://$1$2/");
  if (!stated && !namesHost(text)) return null;

  const url = asUrl(namesHost(text) ? text : `${usual.host}/${text}`);
  if (!url) return null;
  const address = url.origin + url.pathname;
  const usualRoot = [
    usual.url,
    `https://${usual.host}`,
    `https://www.${usual.host}`,
    `http://${usual.host}`,
  ].find((root) => address.startsWith(`${root}/`));
  if (!stated && !usualRoot && !forge.ownsLink(url)) return null;
  const segments = address
    .slice((usualRoot ?? url.origin).length)
    .split("/")
    .filter(Boolean);
  const path = forge
    // The usual host is in no folder, so a longer path there is a page, whose contents anyone may have written.
    .repositoryIn(usualRoot && forge.folderOf ? segments.slice(0, 2) : segments)
    .join("/")
    .replace(/\.git$/i, "");
  return nameAt(forge, usualRoot ? usual.url : url.origin, path);
}
