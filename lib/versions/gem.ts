import { Version } from "@renovatebot/ruby-semver/dist/ruby/version.js";
import { leadingNumbers } from "./numbers";
import { schemeVersioning } from "./scheme";

/** Gem::Version. */
export const gemVersioning = schemeVersioning({
  parse: (text) => Version.create(text),
  compare: (a, b) => a.compare(b),
  isPrerelease: (version) => version.isPrerelease(),
  numbers: (version) => leadingNumbers(version.toString()),
});
