import { XMLValidator } from "fast-xml-parser";
import { parseOpml } from "feedsmith";
import { projectName } from "@/lib/projects/project-name";
import { brokenFile, checkCount, MAX_DEPTH, type Entry } from "./file";

interface Outline {
  xmlUrl?: string;
  outlines?: Outline[];
}

/** Matched against a feed's address without its scheme. A further query, such as a token, keeps it a feed. */
const FORGE_FEED = /\/(releases|tags)(?:\.atom|\.rss|\?format=atom)$/i;
const PACKAGE_FEEDS = {
  pypi: /^pypi\.org\/rss\/project\/([^/]+)\/releases\.xml$/i,
  crates: /^(?:static\.)?crates\.io\/rss\/crates\/([^/]+)\.xml$/i,
};

const named = (text: string) => projectName.safeParse(text).data ?? null;

/** A source of its own knows versions, prereleases and withdrawals, which a feed does not tell. */
function entryOf(text: string): Entry {
  const address = text.replace(/^https?:\/\/(?:www\.)?/i, "");
  for (const [source, pattern] of Object.entries(PACKAGE_FEEDS)) {
    const name = pattern.exec(address)?.[1];
    if (name) return { text, project: named(`${source}:${name}`), rule: {} };
  }
  const listing = FORGE_FEED.exec(address)?.[1];
  const repository = listing ? named(text) : null;
  if (repository?.source.holds === "repository")
    return { text, project: repository, rule: listing === "tags" ? { tags: true } : {} };
  return { text, project: named(`feed:${text.replace(/^feed:/i, "")}`), rule: {} };
}

function addressesIn(outlines: Outline[] = [], depth = 1): string[] {
  if (outlines.length && depth > MAX_DEPTH) throw brokenFile(`Nest at most ${MAX_DEPTH} levels deep.`);
  return outlines.flatMap((outline) =>
    [outline.xmlUrl ?? [], addressesIn(outline.outlines, depth + 1)].flat(),
  );
}

function outlinesOf(text: string) {
  try {
    return parseOpml(text).body?.outlines;
  } catch {
    throw brokenFile(`This XML is not OPML, has no feeds, or nests them over ${MAX_DEPTH} levels deep.`);
  }
}

export function readOpml(text: string) {
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) throw brokenFile(verdict.err.msg.slice(0, 200), verdict.err.line);
  const addresses = addressesIn(outlinesOf(text));
  checkCount(addresses.length);
  return addresses.map(entryOf);
}
