import { github } from "./github";
import { npm } from "./npm";
import type { Source } from "./source";

// GitHub is last, as it also reads names that say no source.
export const sources: Source[] = [npm, github];

export const findSource = (id: string) => sources.find((source) => source.id === id);

export function sourceOf(project: { source: string }) {
  const source = findSource(project.source);
  if (!source) throw new Error(`Unknown source ${project.source}`);
  return source;
}

export const versioningOf = (project: { source: string; name: string }) =>
  sourceOf(project).versioning(project.name);

/** What a rule needs to know of a project. */
export const ruledProject = (project: { source: string; name: string; hasReleases: boolean }) => ({
  hasReleases: project.hasReleases,
  ruleOptions: sourceOf(project).ruleOptions,
  versioning: versioningOf(project),
});
