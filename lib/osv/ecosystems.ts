/** OSV's name for each source that it covers. */
export const ECOSYSTEMS: Record<string, string> = {
  npm: "npm",
  pypi: "PyPI",
  crates: "crates.io",
  go: "Go",
  maven: "Maven",
  rubygems: "RubyGems",
  nuget: "NuGet",
  github: "GitHub Actions",
};

/** OSV cannot order the versions of actions. It is asked for all of an action's records, and we judge their ranges. */
export const isJudgedHere = (source: string) => source === "github";
