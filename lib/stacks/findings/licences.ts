// Tells a change of licence from a change in how it is written.

/** Names in full, by what SPDX calls them. The first that fits counts. */
const NAMES: [RegExp, string][] = [
  [/^see licen[cs]e in\b.*|^non-standard$/g, "file"],
  [/(?:other\/|licenseref-)proprietary/g, "proprietary"],
  [/affero general public/g, "agpl"],
  [/(?:library or lesser|lesser|library) (?:general )?public/g, "lgpl"],
  [/general public/g, "gpl"],
  [/mozilla public/g, "mpl"],
  [/eclipse public/g, "epl"],
  [/eclipse distribution/g, "edl"],
  [/european union public/g, "eupl"],
  [/server side public/g, "sspl"],
  [/business source/g, "busl"],
  [/zope public/g, "zpl"],
  [/academic free/g, "afl"],
  [/universal permissive/g, "upl"],
  [/common development and distribution/g, "cddl"],
  [/historical permission notice and disclaimer/g, "hpnd"],
  [/python software foundation|\bpython\b|\bpsfl\b/g, "psf"],
  [/\bboost\b/g, "bsl"],
  [/\basl\b/g, "apache"],
  [/\biscl\b/g, "isc"],
  [/\bexpat\b|\bmit\/x11\b/g, "mit"],
  [/\bmit-0\b|mit no attribution/g, "mitzero"],
  [/\bcc0\b(?:.*public domain dedication)?/g, "cczero"],
  [/zlib\/libpng/g, "zlib"],
  [/\b(?:new|revised|modified) bsd\b/g, "bsd 3"],
  [/\bsimplified bsd\b|\bfreebsd\b/g, "bsd 2"],
  [/[ -]or[ -](?:any )?later|\+/g, " later"],
];

const FILLER =
  /^(?:the|gnu|software|licen[cs]e[sd]?|under|dual|version|v|clause|new|revised|simplified|only|later)$/;

/** A part that it leaves out, as `BSD License` does its clauses, is undefined. */
function termOf(text: string) {
  const words = text.replace(/v(?=\d)/g, " ").match(/[a-z]+/g) ?? [];
  return {
    family: [...new Set(words.filter((word) => !FILLER.test(word)))].join(" "),
    version: /\d+(?:\.\d+)*/.exec(text)?.[0].replace(/(?:\.0)+$/, ""),
    reach: words.find((word) => word === "only" || word === "later"),
  };
}

function read(licence: string) {
  const text = NAMES.reduce((text, [name, id]) => text.replace(name, id), licence.toLowerCase());
  const terms = text.split(/\b(?:or|and|with)\b|[/;]|,(?!\s*(?:v\b|v?\d|version))/).map(termOf);
  return {
    terms: terms.filter(({ family }) => family),
    joint: /\bor\b|\//.test(text) ? "or" : /\band\b/.test(text) ? "and" : undefined,
  };
}

type Term = ReturnType<typeof termOf>;

const agree = (a?: string, b?: string) => !a || !b || a === b;

const allAmong = (terms: Term[], others: Term[]) =>
  terms.every((a) =>
    others.some((b) => a.family === b.family && agree(a.version, b.version) && agree(a.reach, b.reach)),
  );

/** `Apache Software License` may be `Apache-2.0`, and `MIT/Apache-2.0` is `(Apache-2.0 OR MIT)`. */
export function mayBeSameLicence(one: string, other: string) {
  if (one === other) return true;
  const [a, b] = [read(one), read(other)];
  return agree(a.joint, b.joint) && allAmong(a.terms, b.terms) && allAmong(b.terms, a.terms);
}
