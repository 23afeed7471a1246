// The objects that queries read: each property is a field of GitHub's schema, and a function is resolved on demand.
import { connection, type PageArgs } from "./graphql-paging";
import { nodeId, oid, timestamp, type Asset, type Release, type Tag } from "./release";
import { sortedBy, type Repo } from "./repo";

interface ListArgs extends PageArgs {
  orderBy?: { field: string; direction: "ASC" | "DESC" } | null;
}

const TAGS = "refs/tags/";

export function repositoryNode(repo: Repo) {
  const toRelease = (release?: Release) => (release ? releaseNode(repo, release) : null);
  return {
    id: () => nodeId("Repository", repo.id),
    databaseId: repo.id,
    name: repo.name,
    nameWithOwner: repo.fullName,
    owner: { __typename: "Organization", login: repo.owner },
    url: repo.htmlUrl,
    description: repo.description,
    homepageUrl: null,
    licenseInfo: null,
    stargazerCount: repo.stars,
    isPrivate: repo.private,
    visibility: repo.private ? "PRIVATE" : "PUBLIC",
    isArchived: repo.archived,
    isDisabled: false,
    isLocked: false,
    isFork: false,
    createdAt: () => timestamp(repo.createdAt),
    latestRelease: () => toRelease(repo.latest),
    release: ({ tagName }: { tagName: string }) => toRelease(repo.releases.get(tagName)),
    releases({ orderBy, ...page }: ListArgs) {
      const byName = orderBy?.field === "NAME";
      const releases = sortedBy(repo.releases.values(), (release) =>
        byName ? (release.name ?? "") : release.createdAt,
      );
      // GitHub promises no default order, so a query that leaves it out gets the unhelpful one.
      if (orderBy?.direction === "DESC") releases.reverse();
      return connection("releases", releases, page, toRelease);
    },
    refs({ refPrefix, query, orderBy, ...page }: ListArgs & { refPrefix: string; query?: string | null }) {
      const byDate = orderBy?.field === "TAG_COMMIT_DATE";
      const tags = sortedBy(repo.tags.values(), (tag) => (byDate ? tag.commitDate : tag.name)).filter(
        ({ name }) => (TAGS + name).startsWith(refPrefix) && name.includes(query ?? ""),
      );
      if (orderBy?.direction === "DESC") tags.reverse();
      return connection("refs", tags, page, (tag) => refNode(repo, tag, refPrefix));
    },
  };
}

function releaseNode(repo: Repo, release: Release) {
  const tag = repo.tags.get(release.tag);
  return {
    id: () => nodeId("Release", release.id),
    databaseId: release.id,
    tagName: release.tag,
    name: release.name,
    description: release.body,
    url: () => repo.releaseUrl(release),
    author: { login: repo.owner },
    isDraft: release.publishedAt === null,
    isPrerelease: release.prerelease,
    isLatest: () => repo.latest === release,
    immutable: false,
    createdAt: () => timestamp(release.createdAt),
    updatedAt: () => timestamp(release.updatedAt),
    publishedAt: () => timestamp(release.publishedAt),
    tag: () => tag && refNode(repo, tag, TAGS),
    tagCommit: () => tag && commitNode(repo, tag),
    releaseAssets: (page: PageArgs) =>
      connection("releaseAssets", release.assets, page, (asset) => assetNode(repo, release, asset)),
  };
}

function assetNode(repo: Repo, release: Release, { id, name, createdAt }: Asset) {
  return {
    id: nodeId("ReleaseAsset", id),
    name,
    size: 1024,
    downloadCount: 0,
    downloadUrl: `${repo.htmlUrl}/releases/download/${release.tag}/${name}`,
    createdAt: timestamp(createdAt),
    updatedAt: timestamp(createdAt),
  };
}

function refNode(repo: Repo, tag: Tag, prefix: string) {
  return {
    id: () => nodeId("Ref", `${repo.id}:${tag.name}`),
    name: (TAGS + tag.name).slice(prefix.length),
    prefix,
    target: () => (tag.annotated ? annotatedTagNode(repo, tag) : commitNode(repo, tag)),
  };
}

/** An annotated tag is an object of its own, whose `oid` is not the commit's. */
function annotatedTagNode(repo: Repo, tag: Tag) {
  const commit = commitNode(repo, tag);
  return {
    __typename: "Tag",
    oid: `a${commit.oid.slice(1)}`,
    name: tag.name,
    message: tag.name,
    tagger: { date: commit.committedDate },
    commitUrl: commit.commitUrl,
    target: commit,
  };
}

function commitNode(repo: Repo, { commit, commitDate }: Tag) {
  return {
    __typename: "Commit",
    oid: oid(commit),
    committedDate: () => timestamp(commitDate),
    commitUrl: () => `${repo.htmlUrl}/commit/${oid(commit)}`,
  };
}
