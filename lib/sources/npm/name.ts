import { tidyPasted } from "../common/names";

const PART = /[\w~!*'()-][\w.~!*'()-]*/.source;
/** Capitals and a few signs are refused in new names, but old ones have them. A version may follow. */
const NAME = new RegExp(`^(@${PART}/\\.?${PART}|(?![_-])${PART})(?<!')(?:@[^/]*)?$`);
const LONGEST = 214;

const LINK = /^(?:https?:\/\/)?(?:www\.)?npmjs\.(?:com|org)\/package\/((?:(?:@|%40)[^/%]+\/)?[^/?#]+)/i;
const PACKAGE_URL = /^pkg:npm\/([^?#]+)/i;
const PREFIXED = /^npm:\s*(.+)/i;
const SCOPED = /^(@.+)/;

/** A name from `npm:name`, `@scope/name`, a package URL, or a link to any of its pages. */
export function parseName(pasted: string) {
  const text = tidyPasted(pasted);
  const [, given = ""] =
    LINK.exec(text) ?? PACKAGE_URL.exec(text) ?? PREFIXED.exec(text) ?? SCOPED.exec(text) ?? [];
  const name = NAME.exec(given.replace(/%40/g, "@").replace(/%2f/gi, "/"))?.[1];
  return name && name.length <= LONGEST ? name : null;
}

export const pageUrl = (name: string) => `https://www.npmjs.com/package/${name}`;
