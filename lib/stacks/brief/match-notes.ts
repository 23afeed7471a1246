// Which of a repository's notes are those of which version.
import { cutChangelog } from "@/lib/markdown";
import { DAY } from "@/lib/platform/clock";
import type { Project } from "@/lib/platform/db";
import { sourceOf } from "@/lib/sources";
import type { Changelog, ReleasePage } from "@/lib/sources/evidence";
import { groupBy } from "@/lib/utils/group-by";
import { findTag, hasOwnStream } from "@/lib/versions";
import { spellingKey } from "@/lib/versions/spelling";
import type { FoundNotes } from "./store-notes";
import type { Version } from "./way";

const NUMBERS = /\d+(?:\.\d+)+/g;
const numbersIn = (tag: string) => (tag.match(NUMBERS) ?? []).map(spellingKey);
const lastPart = (name: string) => name.split(/[/:]/).at(-1)!;
/** Tags are read against the repository's own name, without its host and groups. */
const shortName = (name: string) => name.split("/").slice(-2).join("/");

const foundFor = ({ id, bytes }: Version, found: Omit<FoundNotes, "id" | "hasNotes">) => ({
  id,
  hasNotes: !!bytes,
  ...found,
});

/** `tags` are those of every page so far, which show whether the package has tags of its own. */
export function inReleases(project: Project, versions: Version[], page: ReleasePage, tags: string[]) {
  const isRepository = sourceOf(project).holds === "repository";
  const releases = new Map(page.releases.map((release) => [release.tag, release]));
  const numbers = new Set([...releases.keys()].flatMap(numbersIn));
  function releaseOf({ tag, publishedAt }: Version) {
    if (isRepository) return releases.get(tag);
    // `findTag` reads every tag, which is too much to do for every version.
    if (!numbers.has(numbersIn(tag)[0]!)) return undefined;
    const release = releases.get(findTag(shortName(page.name), project, tag, tags) ?? "");
    // Its own tags may be on a later page. Until then, only the date tells its 1.2.0 from the main package's.
    const mayBeAnothers = project.directory && !hasOwnStream(shortName(page.name), project, tags);
    const apart = publishedAt && release?.publishedAt && Math.abs(+publishedAt - +release.publishedAt);
    return mayBeAnothers && Number(apart) > 30 * DAY ? undefined : release;
  }
  return versions.flatMap((version) => {
    const release = releaseOf(version);
    return release ? foundFor(version, { notes: release.notes, url: release.url, ref: release.tag }) : [];
  });
}

/** Where its changelog may be. The one at the top of a monorepo is only for the packages that share its numbers. */
export function changelogFolders(project: Project, name: string, tags: string[], hasReleases: boolean) {
  const { directory } = project;
  if (sourceOf(project).holds === "repository") return [""];
  const isMain = !directory || hasReleases || lastPart(directory) === lastPart(name);
  const sharesNumbers = isMain && !hasOwnStream(shortName(name), project, tags);
  return [...(directory ? [directory] : []), ...(sharesNumbers ? [""] : [])];
}

export function inChangelog(
  project: Project,
  versions: Version[],
  name: string,
  { text, url, ref }: Changelog,
) {
  const names = [project.name.replace(/^@/, ""), lastPart(project.name), lastPart(name)];
  const sections = groupBy(cutChangelog(text, names), ({ version }) => spellingKey(version));
  return versions.flatMap((version) => {
    const section = sections.get(spellingKey(version.tag))?.find(({ notes }) => notes);
    return section ? foundFor(version, { notes: section.notes, url: `${url}#${section.slug}`, ref }) : [];
  });
}
