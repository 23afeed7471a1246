import { readPassages, type Passage } from "./passages";

/** The most pressing first. */
const KINDS = ["breaking", "security", "feature", "fix", "other", "chore"] as const;

export interface Highlight {
  kind: (typeof KINDS)[number];
  /** One line of untrusted text, with code between backticks. */
  text: string;
}

/** A passage is judged by this much of it, which also bounds what the patterns below can cost. */
const LONGEST = 600;

/** What marks a kind in a heading, and in a passage's own words. The first that fits decides. */
const SIGNS: [Highlight["kind"], heading: RegExp, words: RegExp][] = [
  [
    "breaking",
    /breaking|incompatib|^\W*(major changes|removed|removals)\W*$|💥/i,
    /^\W*breaking\b|\bbreaking[ -]change|[[(]breaking[\])]|^\w+(\([^)]*\))?!:|\bbackwards?[ -]incompatible|^\W*drop(s|ped)? support/i,
  ],
  [
    "security",
    /security|vulnerab/i,
    /\b(CVE-\d{4}-\d+|GHSA(-\w{4}){3}|RUSTSEC-\d+|XSS|CSRF|SSRF|ReDoS)\b|vulnerab|^\W*security\b|security (fix|issue|patch|release|update|advisor)|prototype pollution|(path|directory) traversal|(sql|command|code|header) injection|denial.of.service/i,
  ],
  [
    "chore",
    /^\W*(chores?|ci|build|tests?|docs|documentation|internal|maintenance|dependenc\w+( up\w+)?)\W*$/i,
    /^(chore|ci|build|tests?|docs?|style|refactor|deps|release)(\([^)]*\))?:|^(bump|update)[sd]? (dependenc|\S+ from \S+ to|version|readme|changelog)|^merge (pull|branch|remote)|^(fix(ed)? )?typos?\b/i,
  ],
  [
    "feature",
    /feature|^\W*(added|new|minor changes|highlights)\W*$|enhancement/i,
    /^(feat\b|add(s|ed)?\b|new\b)/i,
  ],
  ["fix", /\bfix|bug|patch changes/i, /^fix/i],
];

const DENIAL = /\b(no|not|non|without|zero)[ -](an? |any |known )?(breaking|security|vulnerab)[\w-]*/gi;
const NOT_CHANGES =
  /contributors|credits|thank|sponsor|checksums|^\W*install(ation|ing)?\W*$|downloads?\W*$/i;
const SAYS_NOTHING =
  /^\W*(full (changelog|diff)|(huge |many |special )?thanks|view changes|version bump only|no (significant |notable )?changes|(please )?(see|refer to|read|check( out)?|view)\b.{0,60}(change ?log|release notes|blog|https?:))|first contribution|^((minor|small|various|bug|fixes|and|improvements)\W*)+$|^\W*(release|publish|version|prepare)\b[^\d]{0,40}v?\d[\w.+-]*\W*$/i;
const CREDITS =
  /\s*(\bby @[\w[\]-]+( in (https?:\S+|#\d+))?|\(((#\d+|[\da-f]{7,40}|@[\w-]+)[, ]*)+\)(,(?= closes))?|thanks,? @[\w-]+!( -)?)|^(#\d+ )?`?[\da-f]{7,40}`?:? |^\[![a-z]+\] /gi;

function kindOf({ text, under }: Passage) {
  const [words, ...headings] = [text, ...under].map((line) => line.slice(0, LONGEST).replace(DENIAL, ""));
  const sign = SIGNS.find(
    ([, heading, own]) => own.test(words!) || headings.some((line) => line.length < 80 && heading.test(line)),
  );
  return sign?.[0] ?? "other";
}

const isChange = ({ text, under }: Passage) =>
  !SAYS_NOTHING.test(text) &&
  !under.some((line) => line.length < 40 && NOT_CHANGES.test(line)) &&
  (text.replace(/https?:\S+/g, "").match(/\p{L}{2,}/gu) ?? []).join("").length >= 6;

/** The changes that notes tell of: breaking ones and security first, and otherwise in the notes' order. */
export function findHighlights(markdown: string): Highlight[] {
  const passages = readPassages(markdown).map((passage) => ({
    ...passage,
    text: passage.text.slice(0, LONGEST).toWellFormed().replace(CREDITS, "").trim(),
  }));
  const found = new Map<string, Highlight>();
  for (const passage of passages.filter(isChange)) {
    // A detail counts only when it is pressing by its own words.
    const kind = kindOf(passage.isDetail ? { ...passage, under: [] } : passage);
    if (found.has(passage.text) || (passage.isDetail && kind !== "breaking" && kind !== "security")) continue;
    found.set(passage.text, { kind, text: passage.text });
  }
  return [...found.values()].sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}
