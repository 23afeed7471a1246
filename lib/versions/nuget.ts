import parse from "semver/functions/parse.js";
import { compareNumbers, leadingNumbers } from "./numbers";
import { schemeVersioning } from "./scheme";

const VERSION = /^\d+(?:\.\d+){0,3}(-[^+]+)?(?:\+.*)?$/;

/** Semver with up to four numbers, and with labels that ignore case. */
export const nugetVersioning = schemeVersioning({
  parse(text) {
    const match = VERSION.exec(text.toLowerCase());
    const label = match && parse(`0.0.0${match[1] ?? ""}`, { loose: true });
    return label && { numbers: leadingNumbers(text), label };
  },
  compare: (a, b) => compareNumbers(a.numbers, b.numbers) || a.label.comparePre(b.label),
  isPrerelease: ({ label }) => label.prerelease.length > 0,
  numbers: ({ numbers }) => numbers,
});
