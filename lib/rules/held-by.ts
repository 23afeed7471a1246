import type { Labels, Versioning } from "@/lib/versions";
import { matches } from "./pattern";
import type { Rule, RuleFilter, SourceOption } from "./schema";

export interface RuledRelease extends Omit<Labels, "previous"> {
  tag: string;
  bare: boolean;
  distTags: string[];
  withdrawn: boolean;
}

interface RuledProject {
  ruleOptions: SourceOption[];
  versioning: Versioning;
  /** A project with no releases is followed by its tags. */
  hasReleases: boolean;
}

const BUMP_SIZE = { patch: 0, minor: 1, major: 2 };

export const hasReleases = (history: { bare: boolean; rolling: boolean; withdrawn: boolean }[]) =>
  history.some((release) => !release.bare && !release.rolling && !release.withdrawn);

/** The dist-tags that a rule asks for, where the project has such things. */
export const wantedDistTags = (rule: Rule, project: RuledProject) =>
  project.ruleOptions.includes("distTags") ? rule.distTags : undefined;

/** The part of the rule that holds this release back, or null when it is to be told. */
export function heldBy(rule: Rule, project: RuledProject, release: RuledRelease): RuleFilter | null {
  if (rule.imageTags && project.ruleOptions.includes("imageTags"))
    return rule.imageTags.includes(release.tag) ? null : "imageTags";
  const distTags = wantedDistTags(rule, project);
  // Rolling tags and `next` are mostly bare or prereleases, so asking for them is enough.
  if (distTags) {
    if (!distTags.some((distTag) => release.distTags.includes(distTag))) return "distTags";
  } else if (release.rolling) {
    if (!rule.rolling) return "rolling";
  } else {
    if (release.bare && project.hasReleases && !rule.tags) return "tags";
    if (release.prerelease && !rule.prereleases) return "prereleases";
  }
  const streams = project.ruleOptions.includes("streams") ? rule.streams : undefined;
  if (streams && !streams.includes(release.stream)) return "streams";
  if (rule.bump && release.bump && BUMP_SIZE[release.bump] < BUMP_SIZE[rule.bump]) return "bump";
  if (rule.range && !project.versioning.inRange(release.tag, rule.range)) return "range";
  if (rule.include && !matches(rule.include, release.tag)) return "include";
  if (rule.exclude && matches(rule.exclude, release.tag)) return "exclude";
  if (rule.coolingDays && release.withdrawn) return "coolingDays";
  return null;
}
