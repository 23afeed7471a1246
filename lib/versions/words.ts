const table = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Say "prerelease" wherever they stand, even after a package's name: `cli-nightly-1.2.0`. */
export const UNSTABLE = table("alpha beta rc nightly canary prerelease");

/** Say "prerelease" after a version, alone, or as a whole prefix: `edge-24.1.1`. */
export const CHANNELS = table(`
  ${[...UNSTABLE].join(" ")} autobuild candidate continuous daily dev devel develop development edge experimental
  insider insiders nightlies preview snapshot staging tip unstable weekly`);

/** Mark a tag as a trial. As a package's name they mean nothing: `test/v1.2.0`. */
export const TRIALS = table("test testing tmp temp wip");

/** Say "prerelease" after a version. So does a word that starts with "pre". */
export const PRERELEASE = table(`
  ${[...CHANNELS, ...TRIALS].join(" ")} cr ctp draft ea eap early exp git init milestone next pr start tp`);

/** Say "prerelease" straight after a version, with a number or a hyphen: `1.0b2`, `4.0-M1`. */
export const PRERELEASE_LETTERS = table("a b c m");

/** Mark a fix on top of the version: `2.4.6-p1`, `1.0.post1`. */
export const FIXES = table(
  "bugfix fix fixed hf hotfix p patch pl post r rev revision sec security sp sr u update",
);

/** Mark the one finished release of a version: `4.1.0.Final`. */
export const FINALS = table("final ga rel release rtm");

/** Name an edition, a platform or a packaging of a finished version: `16.0.0-ee`. */
export const EDITIONS = table(`
  ${[...FINALS].join(" ")} alpine amd android arm bookworm bullseye buster ce centos community deb debian ee eks
  ent enterprise esr fips focal fpm gke incubating jammy jdk jre k linux ls lts macos noble oss prebuilt premium
  pro prod production rke rpm slim stable trixie ubi ubuntu win windows`);

/** Name a tag that is moved from release to release. */
export const MOVING = table(`
  ${[...CHANNELS].join(" ")} current head latest lts main mainline master next rolling stable testing trunk`);

/** Add nothing to a prefix: `rel/release-3.3.6`. */
export const FILLERS = table(
  "lts official parent prod production r rel release releases stable tag tags v ver version",
);

/** Dress up a repository's name, and are left out of its tags: `php-src` tags `php-8.3.0`. */
export const NAME_DRESSING = table(`
  apache core cpp dotnet git go java js lang mirror net node oss php portable project py python rb rs ruby rust
  server source src ts`);

/** Start a tag that marks a place in the work, whatever number follows: `issue-123`. */
export const BOOKMARKS = table(`
  ${[...TRIALS].join(" ")} after archive backup before bug issue merge old post pr pre root`);

/** In lower case, and with "pre-release" as the one word that it is. */
export function normalize(text: string): string {
  return text.toLowerCase().replace(/pre[-_]release/, "prerelease");
}

export function wordsOf(text: string): string[] {
  return normalize(text).match(/[a-z]+/g) ?? [];
}
