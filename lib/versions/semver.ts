import parse from "semver/functions/parse.js";
import { schemeVersioning } from "./scheme";

export const semver = schemeVersioning({
  // Loosely, because the oldest packages have versions such as `1.0.0beta`.
  parse: (text) => parse(text, { loose: true }),
  compare: (a, b) => a.compare(b),
  isPrerelease: ({ prerelease }) => prerelease.length > 0,
  numbers: ({ major, minor, patch }) => [major, minor, patch],
});
