// The "Version Order Specification" of Maven's POM reference.
import { leadingNumbers } from "./numbers";
import { compareValues } from "./order";
import { schemeVersioning } from "./scheme";
import { VARIANT } from "./spelling";

/** A qualifier comes before a number after a hyphen, and that before a number after a dot. */
type Token = { rank: 0; value: string } | { rank: 1 | 2; value: number };

/** Any other qualifier comes after these, by the alphabet. */
const KNOWN = ["alpha", "beta", "milestone", "rc", "snapshot", "", "sp"];
const ALIASES = new Map(Object.entries({ cr: "rc", ga: "", final: "", release: "" }));
const INITIALS = new Map(Object.entries({ a: "alpha", b: "beta", m: "milestone" }));
/** Maven knows only the first five, but their publishers mean the same by the rest. */
const UNSTABLE = /^(?:alpha|beta|milestone|rc|snapshot|preview|pre|pr|ea|dev|nightly|canary)$/;

function tokensOf(text: string) {
  const tokens: Token[] = [];
  let groupStart = 0;
  function endGroup() {
    while (tokens.length > groupStart && !tokens.at(-1)!.value) tokens.pop();
    groupStart = tokens.length;
  }
  for (const [, before, part = "", digitAfter] of `.${text}`.matchAll(/([.-]?)(\d+|[^\d.-]+)(?=(\d)?)/g)) {
    const isNumber = /^\d/.test(part);
    if (!isNumber || before !== ".") endGroup();
    if (isNumber) tokens.push({ rank: before === "." ? 2 : 1, value: Number(part) });
    else tokens.push({ rank: 0, value: (digitAfter && INITIALS.get(part)) ?? ALIASES.get(part) ?? part });
  }
  endGroup();
  return tokens;
}

const nothingLike = ({ rank }: Token): Token => (rank === 0 ? { rank, value: "" } : { rank, value: 0 });

function compareTokens(a: Token, b: Token) {
  const place = ({ value }: Token) =>
    KNOWN.includes(String(value)) ? KNOWN.indexOf(String(value)) : KNOWN.length;
  return a.rank - b.rank || place(a) - place(b) || compareValues(a.value, b.value);
}

export const mavenVersioning = schemeVersioning({
  parse: (text) => (/^\d/.test(text) ? { text, tokens: tokensOf(text.toLowerCase()) } : null),
  compare({ tokens: a }, { tokens: b }) {
    for (let index = 0; index < Math.max(a.length, b.length); index++) {
      const order = compareTokens(a[index] ?? nothingLike(b[index]!), b[index] ?? nothingLike(a[index]!));
      if (order) return order;
    }
    return 0;
  },
  isPrerelease: ({ tokens }) => tokens.some(({ value }) => UNSTABLE.test(String(value))),
  numbers: ({ text }) => leadingNumbers(text),
  variant: ({ text }) => VARIANT.exec(text)?.[1] ?? "",
});
