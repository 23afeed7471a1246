import { z } from "zod";
import { config } from "@/lib/platform/config";
import { forgeSource } from "../common/forge";
import { lenient, lenientList, tagName, upstreamText, upstreamTime } from "../common/upstream-text";

const KNOWN_HOST = /^(?:gitea|forgejo)\.|^code\.forgejo\.org$/;
const PAGE =
  /^(?:(?:releases|tags)(?:\.\w+)?|src|raw|issues|pulls|commits?|compare|wiki|actions|activity|branches)$/;

const folderOf = (path: string) => path.replace(/[^/]+\/[^/]+$/, "");
const apiOf = (root: string, path: string) => `${root}/${folderOf(path)}api/v1`;

const facts = z
  .object({
    id: z.int(),
    full_name: z.string(),
    description: upstreamText(500).nullish(),
    stars_count: z.int32().nullish(),
    archived: z.boolean().default(false),
    private: z.boolean().optional(),
    internal: z.boolean().optional(),
    owner: z.object({ visibility: z.string().optional() }).nullish(),
  })
  .transform((repository) => ({
    id: repository.id,
    path: repository.full_name,
    description: repository.description || null,
    stars: repository.stars_count ?? null,
    archived: repository.archived,
    isPublic:
      !repository.private && !repository.internal && (repository.owner?.visibility || "public") === "public",
  }));

const release = z
  .object({
    tag_name: tagName,
    name: upstreamText(500).nullish(),
    body: upstreamText(125_000).nullish(),
    draft: z.boolean().default(false),
    prerelease: z.boolean().optional(),
    published_at: upstreamTime.nullish(),
    assets: lenientList(z.object({ created_at: upstreamTime })).catch([]),
  })
  .transform((item) => ({
    tag: item.tag_name,
    title: item.name,
    notes: item.body ?? "",
    flagged: item.prerelease,
    publishedAt: item.published_at,
    revision: String(
      item.assets.reduce((last, asset) => Math.max(last, +asset.created_at), Number(item.published_at ?? 0)),
    ),
    unpublished: item.draft,
  }));

const tag = z
  .object({ name: tagName, commit: lenient(z.object({ sha: upstreamText(64) })) })
  .transform(({ name, commit }) => ({ tag: name, revision: commit?.sha }));

const commit = z.object({
  commit: z.object({ message: upstreamText(500) }),
  files: lenientList(z.object({ filename: upstreamText(500) })).catch([]),
});

const changes = z.object({ commits: lenientList(commit) }).transform(({ commits }) => ({
  commits: commits.map((each) => each.commit.message.split("\n")[0]!),
  files: [...new Set(commits.flatMap(({ files }) => files.map(({ filename }) => filename)))],
}));

export const gitea = forgeSource({
  id: "gitea",
  title: "Gitea",
  usual: () => ({ host: "codeberg.org", url: config().GITEA_URL, token: config().GITEA_TOKEN }),
  ownsLink: ({ hostname }) => KNOWN_HOST.test(hostname),
  repositoryIn(segments) {
    const end = segments.findIndex((segment, index) => index >= 2 && PAGE.test(segment));
    return end < 0 ? segments : segments.slice(0, end);
  },
  folderOf,
  api: {
    byPath: (root, path) => `${apiOf(root, path)}/repos/${path.slice(folderOf(path).length)}`,
    byId: (root, path, id) => `${apiOf(root, path)}/repositories/${id}`,
  },
  paths: {
    releases: (size) => `releases?draft=false&limit=${size}`,
    tags: (size) => `tags?limit=${size}`,
    release: (name) => `releases/tags/${encodeURIComponent(name)}`,
    compare: (base, head) => `compare/${encodeURIComponent(base)}...${encodeURIComponent(head)}`,
  },
  pages: { release: "releases/tag", tag: "releases/tag", compare: "compare" },
  totalHeader: "x-total-count",
  largestPage: 50,
  schemas: { facts, release, tag, changes },
});
