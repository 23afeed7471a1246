import { leadingNumbers } from "./numbers";

/** What a release was built for, where it is published once for each: `33.0.0-jre`, `12.4.2.jre11`. */
export const VARIANT = /[.-]((?:android|jre|jdk|java|groovy|scala|hadoop|spark|jakarta)[\d._-]*)$/i;

const SYNONYMS = new Map(Object.entries({ a: "alpha", b: "beta", c: "rc", cr: "rc", m: "milestone" }));
/** These add nothing. RubyGems writes `pre` for a hyphen. */
const FILLER = /\+incompatible$|[.-](?:final|release|ga)$|\.pre(?=\.[a-z])/g;

/** The same for every ecosystem's way of writing one version: `1.2rc1`, `1.2.0.rc1`, `v1.2.0-rc.1`. */
export function spellingKey(version: string) {
  const text = version.toLowerCase().replace(/^v/, "").replace(FILLER, "");
  const numbers = leadingNumbers(text)
    .join(".")
    .replace(/(?:\.0)+$/, "");
  const words = text.replace(/^\d+(?:\.\d+)*/, "").match(/\d+|[a-z]+|[+!]/g) ?? [];
  return [numbers, ...words.map((word) => SYNONYMS.get(word) ?? word)].join(" ");
}
