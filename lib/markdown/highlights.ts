import { readPassages, type Passage } from "./passages";

/** The most pressing first. */
const KINDS = ["breaking", "security", "feature", "fix", "other", "chore"] as const;

export interface Highlight {
  kind: (typeof KINDS)[number];
  /** One line of untrusted text, with code between backticks. */
  text: string;
  /** A breaking change can be a security fix too. */
  security: boolean;
}

/** A passage is judged by this much of it, which also bounds what the patterns below can cost. */
const LONGEST = 600;

/** What marks a kind in a heading, and in a passage's own words. The first that fits is its kind. */
const SIGNS: [Highlight["kind"], heading: RegExp, words: RegExp][] = [
  [
    "breaking",
    /breaking|incompatib|\bBC breaks?\b|^\W*(major changes|removed?|(\w+ and )?removals( and \w+)?|removed (features|APIs?)|dropped)\W*$|💥/i,
    /^\W*breaking\b|\bbreaking([ -]change|:)|[[(]breaking[\])]|^\w+(\([^)]*\))?!:|\bbackwards?[ -]incompatible|\bBC break|^(\S+: )?\W*(drop(s|ped)?|remove[sd]?) (\S+ ){0,3}(support\b|deprecated)|^(\S+: )?\W*drop(s|ped)? (node|python|ruby|java|go)\b|\b(is|are) no longer supported|💥/i,
  ],
  [
    "security",
    /security|vulnerab/i,
    /\b(XSS|CSRF|SSRF|ReDoS|RCE|CVEs?)\b|vulnerab|^\W*security\b|[[(]security[\])]|remote code execution|cross.site scripting|request smuggling|open redirect|security (fix|bug|flaw|hole|issue|patch|release|update|advisor)|prototype pollution|(path|directory) traversal|(sql|command|code|header) injection|denial.of.service/i,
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

const ADVISORY = /\b(CVE-\d{4}-\d+|GHSA(-\w{4}){3}|(RUSTSEC|PYSEC|GO)-\d{4}-\d+)\b/i;
/** Said under a heading, it takes the heading back. */
const NONE = /^\W*(none|nothing|(there (are|were) )?no (known )?(breaking|security)\b[^.]{0,60})\W*$/i;
const DENIAL = /\b(no|not|non|without|zero)[ -](an? |any |known )?(breaking|security|vulnerab)[\w-]*/gi;
const NOT_CHANGES =
  /contributors|credits|thank|sponsor|checksums|^\W*install(ation|ing)?\W*$|downloads?\W*$/i;
const SAYS_NOTHING =
  /^\W*(full (changelog|diff)|(huge |many |special )?thanks|view changes|version bump only|no (significant |notable )?changes|(please )?(see|refer to|read|check( out)?|view)\b.{0,60}(change ?log|release notes|blog|https?:))|first contribution|^((minor|small|various|bug|fixes|and|improvements)\W*)+$|^\W*(release|publish|version|prepare)\b[^\d]{0,40}v?\d[\w.+-]*\W*$/i;
const CREDITS =
  /\s*(\bby @[\w[\]-]+( in (https?:\S+|#\d+))?|\(((#\d+|[\da-f]{7,40}|@[\w-]+)[, ]*)+\)(,(?= closes))?|thanks,? @[\w-]+!( -)?)|^(#\d+ )?`?[\da-f]{7,40}`?:? |^\[![a-z]+\] /gi;

/** Every kind that it shows a sign of, the most pressing first. */
function kindsOf({ text, under }: Passage) {
  const lines = [text, ...(NONE.test(text) ? [] : under)];
  const [words, ...headings] = lines.map((line) => line.slice(0, LONGEST).replace(DENIAL, ""));
  return SIGNS.filter(
    ([kind, heading, own]) =>
      own.test(words!) ||
      (kind === "security" && ADVISORY.test(text)) ||
      headings.some((line) => line.length < 80 && heading.test(line)),
  ).map(([kind]) => kind);
}

/** Under "Removed", a name is all that a line needs. */
const saysEnough = (text: string) =>
  /^`[^`]+`/.test(text) || (text.replace(/https?:\S+/g, "").match(/\p{L}{2,}/gu) ?? []).join("").length >= 6;

const isChange = ({ text, under }: Passage) =>
  !under.some((line) => line.length < 40 && NOT_CHANGES.test(line)) &&
  (ADVISORY.test(text) || (!SAYS_NOTHING.test(text) && saysEnough(text)));

/** The changes that notes tell of: breaking ones and security first, and otherwise in the notes' order. */
export function findHighlights(markdown: string): Highlight[] {
  const passages = readPassages(markdown).map((passage) => ({
    ...passage,
    text: passage.text.slice(0, LONGEST).toWellFormed().replace(CREDITS, "").trim(),
  }));
  const found = new Map<string, Highlight>();
  for (const passage of passages.filter(isChange)) {
    // A detail counts only when it is pressing by its own words.
    const kinds = kindsOf(passage.isDetail ? { ...passage, under: [] } : passage);
    const [kind = "other"] = kinds;
    if (passage.isDetail && kind !== "breaking" && kind !== "security") continue;
    // Conventional changelogs list a breaking change twice, and often among the features first.
    const known = found.get(passage.text);
    if (known && KINDS.indexOf(known.kind) <= KINDS.indexOf(kind)) continue;
    found.set(passage.text, { kind, text: passage.text, security: kinds.includes("security") });
  }
  return [...found.values()].sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}
