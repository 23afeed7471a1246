import { inRange, type Labels } from "@/lib/versions";
import { matches } from "./pattern";
import type { Rule } from "./schema";

export interface RuledRelease extends Omit<Labels, "previous"> {
  tag: string;
  bare: boolean;
}

export interface RuledProject {
  name: string;
  /** A project with no releases is followed by its tags. */
  hasReleases: boolean;
}

const BUMP_SIZE = { patch: 0, minor: 1, major: 2 };

export const hasReleases = (history: { bare: boolean; rolling: boolean; withdrawn: boolean }[]) =>
  history.some((release) => !release.bare && !release.rolling && !release.withdrawn);

/** The part of the rule that holds this release back, or null when it is to be told. */
export function heldBy(rule: Rule, project: RuledProject, release: RuledRelease): keyof Rule | null {
  // Rolling tags are mostly bare or flagged as prereleases, so asking for them is enough.
  if (release.rolling) {
    if (!rule.rolling) return "rolling";
  } else {
    if (release.bare && project.hasReleases && !rule.tags) return "tags";
    if (release.prerelease && !rule.prereleases) return "prereleases";
  }
  if (rule.streams && !rule.streams.includes(release.stream)) return "streams";
  if (rule.bump && release.bump && BUMP_SIZE[release.bump] < BUMP_SIZE[rule.bump]) return "bump";
  if (rule.range && !inRange(project.name, release.tag, rule.range)) return "range";
  if (rule.include && !matches(rule.include, release.tag)) return "include";
  if (rule.exclude && matches(rule.exclude, release.tag)) return "exclude";
  return null;
}
