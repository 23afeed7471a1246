import { withoutCommits } from "./suffix";

export interface Found {
  before: string;
  digits: string;
  after: string;
  /** False for a shape that also turns up in tags that are no versions, such as a lone number. */
  sure: boolean;
}

// 2024-01-15 or 20240115, which a time of day may follow.
const DATE = /(?:19|20)\d\d(-?)(?:0[1-9]|1[0-2])\1(?:0[1-9]|[12]\d|3[01])(?=(?:\d\d){0,3}(?!\d))/.source;
const DOTTED = /\d+(?:\.\d+)+/.source;
const UNDERSCORED = /(?<!\d_)\d+(?:_\d+)+(?!\.?\d)/.source;
// At the start of a word, or after a one-letter marker that is.
const APART = /(?<=(?:^|[^a-z\d])[vbmnrs]?)(?<!\d\.)/.source;
const GLUED = /(?<=[a-z])/.source;

const shape = (sure: boolean, source: string) => ({
  sure,
  pattern: new RegExp(`(?=\\d)(?:${source})`, "gi"),
});

/** The surest first, because names have digits too: `log4j-2.17.0`, `python3.11-v1.2`. */
const SHAPES = [
  // v1.2, curl-8_5_0, go1.21.0
  shape(true, `${APART}(?:${DATE}|${DOTTED}|${UNDERSCORED})|${GLUED}\\d+\\.${DOTTED}`),
  // go1.22, REL9_6_1, but not the end of 18-alpine3.18
  shape(true, `${GLUED}(?<!^v?\\d+-.*)(?:${DATE}|${DOTTED}|${UNDERSCORED})`),
  // jdk8u392
  shape(false, `(?<=^[a-z]{2,})\\d+(?=u\\d|-b\\d|$)`),
  // b1234, core-8-6-13
  shape(false, `${APART}\\d+(?:-\\d+)*`),
];
const WHOLE_DATE = new RegExp(`^${DATE}$`);

export function isDate(digits: string): boolean {
  return WHOLE_DATE.test(digits);
}

/** Finds a tag's numbers, looking first after its last "/" or "@", since a name stands before those. */
export function locate(tag: string): Found | null {
  const lastPart = Math.max(tag.lastIndexOf("/"), tag.lastIndexOf("@")) + 1;
  for (const { sure, pattern } of SHAPES) {
    const text = sure ? tag : withoutCommits(tag);
    for (const from of [lastPart, 0]) {
      pattern.lastIndex = from;
      const match = pattern.exec(text);
      if (!match) continue;
      return {
        before: text.slice(0, match.index),
        digits: match[0],
        after: text.slice(pattern.lastIndex),
        sure,
      };
    }
  }
  return null;
}
