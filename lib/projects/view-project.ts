import { z } from "zod";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { HOUR, msSince } from "@/lib/platform/clock";
import { db, type Project } from "@/lib/platform/db";
import { paging } from "@/lib/platform/paging";
import { findSource, versioningOf } from "@/lib/sources";

export const projectQuery = z.object({ limit: paging.limit.unwrap().default(30) });

export const releaseView = z.object({
  tag: z.string(),
  title: z.string().nullable(),
  url: z.string(),
  stream: z.string().describe('The package of a monorepo; "" is the main one.'),
  prerelease: z.boolean(),
  rolling: z.boolean(),
  bump: z.enum(["major", "minor", "patch"]).nullable(),
  backport: z.boolean(),
  withdrawn: z.boolean(),
  deprecated: z.string().nullable().describe("Its publisher's warning against using it."),
  distTags: z.array(z.string()).describe("npm's dist-tags that point at it now."),
  bare: z.boolean().describe("A tag with no release made from it."),
  publishedAt: z.iso
    .datetime()
    .nullable()
    .describe("Null for a tag that existed before the project was followed."),
});

export const projectView = z.object({
  source: z.string(),
  name: z.string(),
  url: z.string(),
  description: z.string().nullable(),
  stars: z.int().nullable(),
  repository: z.string().nullable().describe("A package's repository, as `source:name`."),
  directory: z.string().nullable().describe("Its folder there."),
  latest: z.string().nullable().describe("The highest stable release of the main stream."),
  archived: z.boolean(),
  hasReleases: z.boolean().describe("Without any, it is followed by its tags."),
  tagAhead: z.string().nullable().describe("A bare tag that is newer than every release."),
  failingSince: z.iso.datetime().nullable(),
  checkedAt: z.iso.datetime().nullable(),
  releases: z.array(releaseView).describe("Newest first."),
});

export type ReleaseView = z.output<typeof releaseView>;
export type ProjectView = z.output<typeof projectView>;

/** A project that is known here and public, without asking upstream. */
export async function findKnownProject(sourceId: string, name: string) {
  const source = findSource(sourceId);
  const parsed = source?.parseName(`${source.id}:${name}`);
  const project =
    source &&
    parsed &&
    (await db().project.findUnique({
      where: { source_key: { source: source.id, key: source.keyOf(parsed) } },
    }));
  // Nobody checks an unfollowed project, so it may have turned private since.
  const isFresh =
    project && (project.followedSince || (project.checkedAt && msSince(project.checkedAt) < HOUR));
  if (!isFresh || project.health === "gone" || project.health === "blocked") throw new AppError("not_found");
  return project;
}

/** Everything seen, newest first; what has no date comes last, by version. */
export async function loadHistory(project: Project): Promise<ReleaseView[]> {
  const rows = await db().release.findMany({
    where: { projectId: project.id },
    select: {
      tag: true,
      title: true,
      url: true,
      stream: true,
      prerelease: true,
      rolling: true,
      bump: true,
      backport: true,
      withdrawn: true,
      deprecated: true,
      distTags: true,
      bare: true,
      publishedAt: true,
    },
  });
  const { compare } = versioningOf(project);
  return rows
    .sort((a, b) => Number(b.publishedAt) - Number(a.publishedAt) || compare(b.tag, a.tag))
    .map((row) => ({ ...row, publishedAt: row.publishedAt?.toISOString() ?? null }));
}

export function viewOf(project: Project, history: ReleaseView[], limit: number): ProjectView {
  const { source, name, url, description, stars, latestTag, archived, hasReleases, tagAhead } = project;
  return {
    source,
    name,
    url,
    description,
    stars,
    latest: latestTag,
    archived,
    hasReleases,
    tagAhead,
    repository: project.repository,
    directory: project.directory,
    failingSince: project.failingSince?.toISOString() ?? null,
    checkedAt: project.checkedAt?.toISOString() ?? null,
    releases: history.filter((release) => !(release.bare && hasReleases)).slice(0, limit),
  };
}

export async function viewProject(source: string, name: string, query: unknown) {
  const { limit } = validate(projectQuery, query);
  const project = await findKnownProject(source, name);
  return viewOf(project, await loadHistory(project), limit);
}
