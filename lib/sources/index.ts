import { crates } from "./crates";
import { docker } from "./docker";
import { feed } from "./feed";
import { gitea } from "./gitea";
import { github } from "./github";
import { gitlab } from "./gitlab";
import { go } from "./go";
import { maven } from "./maven";
import { npm } from "./npm";
import { nuget } from "./nuget";
import { pypi } from "./pypi";
import { rubygems } from "./rubygems";
import type { Source } from "./source";

// Those from Docker on also read names that say no source, so their order counts.
export const sources: Source[] = [
  npm,
  pypi,
  crates,
  go,
  maven,
  rubygems,
  nuget,
  docker,
  gitlab,
  gitea,
  github,
  feed,
];

export const findSource = (id: string) => sources.find((source) => source.id === id);

export function sourceOf(project: { source: string }) {
  const source = findSource(project.source);
  if (!source) throw new Error(`Unknown source ${project.source}`);
  return source;
}

export const versioningOf = (project: { source: string; name: string }) =>
  sourceOf(project).versioning(project.name);

export const isUnlisted = (project: { source: string; name: string }) =>
  !!sourceOf(project).isUnlisted?.(project.name);

/** For pages, messages and the log. */
export const shownName = ({ name, title }: { name: string; title: string | null }) => title ?? name;

/** The same for a project that could not be read. */
export const shownUnread = (source: Source, name: string) => source.withoutSecret?.(name) ?? name;

/** What a rule needs to know of a project. */
export const ruledProject = (project: { source: string; name: string; hasReleases: boolean }) => ({
  hasReleases: project.hasReleases,
  ruleOptions: sourceOf(project).ruleOptions,
  versioning: versioningOf(project),
});
