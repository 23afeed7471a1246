import { z } from "zod";
import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { forgeSource } from "../common/forge";
import { lenient, lenientList, tagName, upstreamText, upstreamTime } from "../common/upstream-text";

const KNOWN_HOST = /^gitlab\.|^(?:salsa\.debian\.org|invent\.kde\.org|framagit\.org|code\.videolan\.org)$/;
const OWN_PAGE = /\/-\/(?:releases|tags|tree|blob|issues|merge_requests|commits?)(?:\/|$)/;
/** Links from before pages moved under `/-/`. No project may have one of these names. */
const RESERVED = new Set(["-", "tree", "blob", "raw", "commits", "wikis"]);

const commit = lenient(z.object({ id: upstreamText(64) }));

const facts = z
  .object({
    id: z.int(),
    path_with_namespace: z.string(),
    description: upstreamText(500).nullish(),
    star_count: z.int32().nullish(),
    archived: z.boolean().default(false),
    // Left out for a caller with no token, who is shown only public projects.
    visibility: z.string().default("public"),
    repository_access_level: z.string().optional(),
    releases_access_level: z.string().optional(),
  })
  .transform((project) => ({
    id: project.id,
    path: project.path_with_namespace,
    description: project.description || null,
    stars: project.star_count ?? null,
    archived: project.archived,
    isPublic:
      project.visibility === "public" &&
      ![project.repository_access_level, project.releases_access_level].includes("private"),
  }));

const release = z
  .object({
    tag_name: tagName,
    name: upstreamText(500).nullish(),
    description: upstreamText(125_000).nullish(),
    released_at: upstreamTime.nullish(),
    upcoming_release: z.boolean().optional(),
    commit,
  })
  .transform((item) => ({
    tag: item.tag_name,
    title: item.name,
    notes: item.description ?? "",
    publishedAt: item.released_at,
    revision: item.commit?.id,
    unpublished: item.upcoming_release ?? (!!item.released_at && item.released_at > now()),
  }));

const changes = z
  .object({
    commits: lenientList(z.object({ title: upstreamText(500) }).transform(({ title }) => title)),
    diffs: lenientList(z.object({ new_path: upstreamText(500) }).transform((diff) => diff.new_path)),
  })
  .transform(({ commits, diffs }) => ({ commits, files: diffs }));

export const gitlab = forgeSource({
  id: "gitlab",
  title: "GitLab",
  usual: () => ({ host: "gitlab.com", url: config().GITLAB_URL, token: config().GITLAB_TOKEN }),
  ownsLink: ({ hostname, pathname }) => KNOWN_HOST.test(hostname) || OWN_PAGE.test(pathname),
  repositoryIn(segments) {
    const end = segments.findIndex((segment, index) => index >= 2 && RESERVED.has(segment));
    return end < 0 ? segments : segments.slice(0, end);
  },
  api: {
    byPath: (root, path) => `${root}/api/v4/projects/${encodeURIComponent(path)}`,
    byId: (root, _, id) => `${root}/api/v4/projects/${id}`,
  },
  paths: {
    // Its publisher chooses a release's date, so by that order a new one could be on any page.
    releases: (size) => `releases?order_by=created_at&per_page=${size}`,
    tags: (size) => `repository/tags?order_by=updated&per_page=${size}`,
    release: (tag) => `releases/${encodeURIComponent(tag)}`,
    compare: (from, to) => `repository/compare?${new URLSearchParams({ from, to })}`,
  },
  pages: { release: "-/releases", tag: "-/tags", compare: "-/compare" },
  totalHeader: "x-total",
  largestPage: 100,
  schemas: {
    facts,
    release,
    tag: z
      .object({ name: tagName, commit })
      .transform((tag) => ({ tag: tag.name, revision: tag.commit?.id })),
    changes,
  },
});
