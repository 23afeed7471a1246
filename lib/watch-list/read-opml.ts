import { XMLValidator } from "fast-xml-parser";
import { parseOpml } from "feedsmith";
import { projectName } from "@/lib/projects/project-name";
import { figure } from "@/lib/utils/figures";
import { brokenFile, checkCount, MAX_DEPTH, TOO_DEEP, type Entry } from "./file";

interface Outline {
  xmlUrl?: string;
  outlines?: Outline[];
}

/** The parser holds them all. A feed has one or two. */
const MOST_TAGS = 100_000;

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
  if (outlines.length && depth > MAX_DEPTH) throw brokenFile(TOO_DEEP);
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
  if (text.split("<", MOST_TAGS + 2).length > MOST_TAGS + 1)
    throw brokenFile(`A file may hold at most ${figure(MOST_TAGS)} tags. Split it.`);
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) throw brokenFile(verdict.err.msg.slice(0, 200), verdict.err.line);
  const addresses = addressesIn(outlinesOf(text));
  checkCount(addresses.length);
  return addresses.map(entryOf);
}
