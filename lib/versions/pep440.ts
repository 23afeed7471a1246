import { compare, explain } from "@renovatebot/pep440";
import { compareNumbers } from "./numbers";
import { schemeVersioning } from "./scheme";

export const pep440 = schemeVersioning({
  parse(text) {
    const parts = explain(text);
    return parts && { text, ...parts };
  },
  // The library parses both anew each time, so it is left only what the numbers do not decide.
  compare: (a, b) => a.epoch - b.epoch || compareNumbers(a.release, b.release) || compare(a.text, b.text),
  isPrerelease: (version) => version.is_prerelease,
  numbers: ({ release }) => release,
});
