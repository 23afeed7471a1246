// Cuts a changelog, in Markdown or reStructuredText, into its versions' sections.
import { MAX_CHARACTERS } from "./markdown";

interface ChangelogSection {
  /** As its heading spells it. */
  version: string;
  /** What GitHub makes of its heading, for a link's fragment. */
  slug: string;
  /** Untrusted Markdown. */
  notes: string;
}

const LONGEST_HEADING = 400;
/** Or a small file that uses long links in many sections would fill the memory. */
const MOST_GROWTH = 8;
const FENCE = /^ {0,3}(?:`{3,}[^`]*|~{3,}\w*)$/;
const UNDERLINE = /^([=~^*+#-])\1{2,}$/;
const DEFINITION = /^\[([^\]]{1,100})\]: \S/;
/** `1.2.0`, `Version 1.2`, `2024-05-01, v1.2.0`, `widget@1.2.0`, `Widget 1.2.0 (May 1st)`. */
const VERSION =
  /^\W*(?:\d{4}-\d\d-\d\d\W+)?(?:(?:version|release)s? |(?<name>[a-z][\w/.-]*)[ @](?:version )?)?v?\.?(?<version>\d+(?:\.\d+)+(?:[-.+]?[a-z\d]+)*)/i;

const labelOf = (heading: string) => heading.replace(/\]\([^)]*\)|<[^>]*>|[[\]*`]|^#+|#+$/g, "").trim();

const slugOf = (label: string) =>
  label
    .toLowerCase()
    .replace(/[^\p{L}\d_ -]/gu, "")
    .replaceAll(" ", "-");

/** Sphinx's roles, such as :pr:`12`, as Markdown would say them. */
const withoutRoles = (line: string) =>
  line
    .replace(/:(?:pr|issue):`(\d+)`/g, "#$1")
    .replace(/:(cve|ghsa):`(?:\1-)?([\w-]+)`/gi, (_, kind: string, id) => `${kind.toUpperCase()}-${id}`)
    .replace(/(?::[a-z]{1,12}){1,2}:`~?/g, "`");

/** Underlined headings become `#` ones, since Markdown takes a row of `~` for the start of code. */
function* linesOf(changelog: string) {
  const lines = changelog.split("\n").map((line) => line.trimEnd());
  let inCode = false;
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    const mayHead = !inCode && line.length <= LONGEST_HEADING;
    const next = lines[index + 1] ?? "";
    // A fence of tildes is shorter than the sentence above it.
    const isUnderlined = UNDERLINE.test(next) && (next[0] !== "~" || next.length >= line.length);
    if (mayHead && isUnderlined && /^(?![-*+] |```)[^\s#]/.test(line)) {
      yield { text: `### ${line}`, isHeading: true };
      index++;
      continue;
    }
    // The line above a heading that has one on both sides.
    if (mayHead && UNDERLINE.test(line) && next && line === lines[index + 2]) continue;
    if (FENCE.test(line)) inCode = !inCode;
    yield { text: inCode ? line : withoutRoles(line), isHeading: mayHead && /^(?:#|\*\*v?\d)/.test(line) };
  }
}

/** `names` are what a heading may call the package. With any other word, as in "Node 18.0", it starts no section. */
export function cutChangelog(changelog: string, names: string[]): ChangelogSection[] {
  const sections: { version: string; slug: string; lines: string[] }[] = [];
  const definitions = new Map<string, string>();
  const known = names.map((name) => name.toLowerCase());
  for (const { text, isHeading } of linesOf(changelog)) {
    const label = isHeading ? labelOf(text) : "";
    const { name, version } = VERSION.exec(label)?.groups ?? {};
    const defined = DEFINITION.exec(text)?.[1];
    if (version && (!name || known.includes(name.toLowerCase())))
      sections.push({ version, slug: slugOf(label), lines: [] });
    else if (defined) definitions.set(defined, text.slice(0, LONGEST_HEADING));
    else sections.at(-1)?.lines.push(text);
  }
  return sections.map(({ lines, ...section }) => {
    const body = lines.join("\n").slice(0, MAX_CHARACTERS).replace(/^\n+/, "").trimEnd();
    // Links are often defined at the end of the file, far from the section that uses them.
    const used = new Set(body.match(/(?<=\[)[^[\]]{1,100}(?=\])/g));
    const links = [...used].flatMap((label) => definitions.get(label) ?? []);
    const longest = Math.min(MAX_CHARACTERS, MOST_GROWTH * body.length);
    let length = body.length;
    const fitting = links.filter((link) => (length += link.length + 2) <= longest);
    return { ...section, notes: [body, ...fitting].join("\n\n").toWellFormed() };
  });
}
