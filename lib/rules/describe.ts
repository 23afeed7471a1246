import type { Rule } from "./schema";

const BUMPS = {
  patch: "Every stable release",
  minor: "Minor and major releases",
  major: "Major releases only",
};

/** What a rule's patterns are tried on. */
export const patternSubject = (source?: string) => (source === "feed" ? "titles" : "tags");

/** A rule in plain words, one phrase for each part of it. It may come straight from a form, with empty parts. */
export function describeRule(rule: Rule, source?: string) {
  return [
    BUMPS[rule.bump ?? "patch"],
    rule.prereleases && "Prereleases too",
    rule.tags && "Tags without a release too",
    rule.rolling && "Rolling tags, whenever they change",
    rule.streams?.length && `Only ${rule.streams.map((stream) => stream || "the main package").join(", ")}`,
    rule.distTags?.length && `On npm, only what becomes ${rule.distTags.join(" or ")}`,
    rule.imageTags?.length && `For images, only ${rule.imageTags.join(" or ")}, whenever rebuilt`,
    rule.range && `Only versions in ${rule.range}`,
    rule.include && `Only ${patternSubject(source)} that match ${rule.include}`,
    rule.exclude && `No ${patternSubject(source)} that match ${rule.exclude}`,
    rule.repository && `Notes from ${rule.repository.replace(/^github:/, "")}`,
    rule.coolingDays &&
      `Only after standing for ${rule.coolingDays === 1 ? "a day" : `${rule.coolingDays} days`}`,
  ]
    .filter((phrase) => typeof phrase === "string")
    .filter(Boolean);
}
