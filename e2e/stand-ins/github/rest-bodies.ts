import { nodeId, oid, timestamp, type Release, type Tag } from "./release";
import type { Repo } from "./repo";

export function repoBody(repo: Repo, origin: string) {
  return {
    id: repo.id,
    node_id: nodeId("Repository", repo.id),
    name: repo.name,
    full_name: repo.fullName,
    owner: { login: repo.owner, html_url: `https://github.com/${repo.owner}` },
    url: `${origin}/repos/${repo.fullName}`,
    html_url: repo.htmlUrl,
    description: repo.description,
    homepage: null,
    license: null,
    private: repo.private,
    visibility: repo.private ? "private" : "public",
    archived: repo.archived,
    disabled: false,
    fork: repo.fork,
    default_branch: "main",
    stargazers_count: repo.stars,
    created_at: timestamp(repo.createdAt),
    pushed_at: timestamp(repo.pushedAt),
  };
}

export function releaseBody(repo: Repo, release: Release, origin: string) {
  return (
    release.recorded ?? {
      id: release.id,
      node_id: nodeId("Release", release.id),
      url: `${origin}/repos/${repo.fullName}/releases/${release.id}`,
      html_url: repo.releaseUrl(release),
      tag_name: release.tag,
      target_commitish: "main",
      name: release.name,
      body: release.body,
      author: { login: repo.owner },
      draft: release.publishedAt === null,
      prerelease: release.prerelease,
      immutable: false,
      created_at: timestamp(release.createdAt),
      updated_at: timestamp(release.updatedAt),
      published_at: timestamp(release.publishedAt),
      assets: release.assets.map(({ id, name, createdAt }) => ({
        id,
        node_id: nodeId("ReleaseAsset", id),
        name,
        state: "uploaded",
        size: 1024,
        download_count: 0,
        created_at: timestamp(createdAt),
        updated_at: timestamp(createdAt),
        browser_download_url: `${repo.htmlUrl}/releases/download/${release.tag}/${name}`,
      })),
    }
  );
}

export function tagBody(repo: Repo, { name, commit }: Tag, origin: string) {
  return {
    name,
    node_id: nodeId("Ref", `${repo.id}:${name}`),
    commit: { sha: oid(commit), url: `${origin}/repos/${repo.fullName}/commits/${oid(commit)}` },
  };
}

export const refBody = (repo: Repo, { name, commit }: Tag) => ({
  ref: `refs/tags/${name}`,
  node_id: nodeId("Ref", `${repo.id}:${name}`),
  object: { type: "commit", sha: oid(commit) },
});

/** Oldest first, with at most 250 commits and 300 files. */
export function comparisonBody(repo: Repo, base: Tag, head: Tag) {
  const commits = repo.commits.filter(({ id }) => id > base.commit && id < head.commit);
  const files = [...new Set(commits.flatMap((commit) => commit.files))];
  return {
    html_url: `${repo.htmlUrl}/compare/${base.name}...${head.name}`,
    status: commits.length ? "ahead" : "identical",
    total_commits: commits.length,
    commits: commits.slice(0, 250).map(({ id, message }) => ({ sha: oid(id), commit: { message } })),
    files: files.slice(0, 300).map((filename) => ({ filename, status: "modified" })),
  };
}

export const failure = (status: number, message: string) => ({
  status,
  body: { message, documentation_url: "https://docs.github.com/rest", status: String(status) },
});
