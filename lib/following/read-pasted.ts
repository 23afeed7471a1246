import { projectName } from "@/lib/projects/project-name";
import type { Named } from "./imports/import-state";

const BULLET = /^\s*(?:(?:[-*+•>]|\d+[.)])\s+)+(?:\[[ x]\]\s+)?/i;
const CLONE = /^\s*(?:git|gh repo) clone\s+/i;
const MARKDOWN_LINK = /\[[^[\]]*\]\(([^()\s]+)(?:\s[^()[\]]*)?\)/g;

function wordsOf(line: string) {
  const links = [...line.matchAll(MARKDOWN_LINK)].map(([, url]) => url!);
  const words = line
    .replace(BULLET, "")
    .replace(CLONE, "")
    .replace(MARKDOWN_LINK, " ")
    .replaceAll(" / ", "/")
    .split(/[\s,;|]+/)
    .map((word) => word.replace(/^[([{*]{1,3}|[)\]}*]{1,3}$/g, ""))
    .filter((word) => /[\p{L}\d]/u.test(word));
  // Beside a link, the other words describe it.
  return links.length ? [...links, ...words.filter((word) => word.includes("/"))] : words;
}

/** Text that named no project, for a report. That is stored, and an address may hold a password or a token. */
export const storable = (text: string) =>
  text
    .slice(0, 2000)
    .replace(/\/\/[^/]*@/, "//")
    .replace(/\?.+/, "?…")
    .replace(/\p{Cc}/gu, " ")
    .slice(0, 100)
    .toWellFormed();

/** The projects in pasted text, each once, and the words that name none. */
export function readPasted(text: string) {
  const names = new Map<string, Named>();
  const unread = new Set<string>();
  const words = text
    .split(/[\r\n]+/)
    .flatMap((line) => wordsOf(line.replace(/[\p{Cc}\s]+/gu, " ").toWellFormed()));
  for (const word of words) {
    const parsed = projectName.safeParse(word).data;
    if (!parsed) unread.add(storable(word));
    else
      names.set(`${parsed.source.id}:${parsed.source.keyOf(parsed.name)}`, {
        source: parsed.source.id,
        name: parsed.name,
        rule: parsed.rule,
      });
  }
  // An import reads one source at a time.
  const bySource = [...names.values()].sort((a, b) => a.source.localeCompare(b.source));
  return { names: bySource, unread: [...unread] };
}
