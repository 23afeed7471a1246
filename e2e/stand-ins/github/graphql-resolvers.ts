import { connection, connectionFields, type PageArgs } from "./graphql-paging";
import { nodeId, oid, timestamp, type Asset, type Release, type Tag } from "./release";
import { sortedBy, type Repo } from "./repo";

type Fields<Source> = Record<string, (source: Source, args: never) => unknown>;
type ListArgs = PageArgs & { orderBy?: { field: string; direction: "ASC" | "DESC" } | null };
type InRepo = { repo: Repo };

const TAGS = "refs/tags/";

const releaseIn = (repo: Repo, release?: Release) => release && { repo, release };
const gitObject = (__typename: "Commit" | "Tag", repo: Repo, tag?: Tag) => tag && { __typename, repo, tag };

const repositoryFields: Fields<Repo> = {
  id: (repo) => nodeId("Repository", repo.id),
  databaseId: (repo) => repo.id,
  name: (repo) => repo.name,
  nameWithOwner: (repo) => repo.fullName,
  owner: (repo) => ({ __typename: "Organization", login: repo.owner }),
  url: (repo) => repo.htmlUrl,
  description: (repo) => repo.description,
  homepageUrl: () => null,
  licenseInfo: () => null,
  stargazerCount: (repo) => repo.stars,
  isPrivate: (repo) => repo.private,
  visibility: (repo) => (repo.private ? "PRIVATE" : "PUBLIC"),
  isArchived: (repo) => repo.archived,
  isDisabled: () => false,
  isLocked: () => false,
  isFork: () => false,
  createdAt: (repo) => timestamp(repo.createdAt),
  latestRelease: (repo) => releaseIn(repo, repo.latest),
  release: (repo, { tagName }: { tagName: string }) => releaseIn(repo, repo.releases.get(tagName)),
  releases(repo, args: ListArgs) {
    const byName = args.orderBy?.field === "NAME";
    const releases = sortedBy(repo.releases.values(), ({ name, createdAt }) =>
      byName ? (name ?? "") : createdAt,
    );
    // GitHub promises no default order, so a query that leaves it out gets the unhelpful one.
    if (args.orderBy?.direction === "DESC") releases.reverse();
    return connection(
      "releases",
      args,
      releases.map((release) => ({ repo, release })),
    );
  },
  refs(repo, args: ListArgs & { refPrefix: string; query?: string | null }) {
    const byDate = args.orderBy?.field === "TAG_COMMIT_DATE";
    const tags = sortedBy(repo.tags.values(), (tag) => (byDate ? tag.commitDate : tag.name)).filter(
      ({ name }) => (TAGS + name).startsWith(args.refPrefix) && name.includes(args.query ?? ""),
    );
    if (args.orderBy?.direction === "DESC") tags.reverse();
    return connection(
      "refs",
      args,
      tags.map((tag) => ({ repo, tag, prefix: args.refPrefix })),
    );
  },
};

const releaseFields: Fields<InRepo & { release: Release }> = {
  id: ({ release }) => nodeId("Release", release.id),
  databaseId: ({ release }) => release.id,
  tagName: ({ release }) => release.tag,
  name: ({ release }) => release.name,
  description: ({ release }) => release.body,
  url: ({ repo, release }) => repo.releaseUrl(release),
  author: ({ repo }) => ({ login: repo.owner }),
  isDraft: ({ release }) => release.publishedAt === null,
  isPrerelease: ({ release }) => release.prerelease,
  isLatest: ({ repo, release }) => repo.latest === release,
  immutable: () => false,
  createdAt: ({ release }) => timestamp(release.createdAt),
  updatedAt: ({ release }) => timestamp(release.updatedAt),
  publishedAt: ({ release }) => timestamp(release.publishedAt),
  tag: ({ repo, release }) =>
    repo.tags.has(release.tag) ? { repo, tag: repo.tags.get(release.tag), prefix: TAGS } : null,
  tagCommit: ({ repo, release }) => gitObject("Commit", repo, repo.tags.get(release.tag)),
  releaseAssets: ({ release }, args: PageArgs) => connection("releaseAssets", args, release.assets),
};

const assetFields: Fields<Asset> = {
  id: (asset) => nodeId("ReleaseAsset", asset.id),
  name: (asset) => asset.name,
  size: () => 1024,
  downloadCount: () => 0,
  createdAt: (asset) => timestamp(asset.createdAt),
  updatedAt: (asset) => timestamp(asset.createdAt),
};

const refFields: Fields<InRepo & { tag: Tag; prefix: string }> = {
  id: ({ repo, tag }) => nodeId("Ref", `${repo.id}:${tag.name}`),
  name: ({ tag, prefix }) => (TAGS + tag.name).slice(prefix.length),
  prefix: ({ prefix }) => prefix,
  target: ({ repo, tag }) => gitObject(tag.annotated ? "Tag" : "Commit", repo, tag),
};

const commitFields: Fields<InRepo & { tag: Tag }> = {
  oid: ({ tag }) => oid(tag.commit),
  committedDate: ({ tag }) => timestamp(tag.commitDate),
  commitUrl: ({ repo, tag }) => `${repo.htmlUrl}/commit/${oid(tag.commit)}`,
};

/** An annotated tag is an object of its own, whose `oid` is not the commit's. */
const annotatedTagFields: Fields<InRepo & { tag: Tag }> = {
  oid: ({ tag }) => `a${oid(tag.commit).slice(1)}`,
  name: ({ tag }) => tag.name,
  tagger: ({ tag }) => ({ date: timestamp(tag.commitDate) }),
  commitUrl: commitFields.commitUrl!,
  target: ({ repo, tag }) => gitObject("Commit", repo, tag),
};

/** By type in GitHub's schema. Types that are not here are read from plain objects. */
export const resolvers: Record<string, Fields<never>> = {
  Repository: repositoryFields,
  Release: releaseFields,
  ReleaseAsset: assetFields,
  Ref: refFields,
  Commit: commitFields,
  Tag: annotatedTagFields,
  ReleaseConnection: connectionFields,
  ReleaseAssetConnection: connectionFields,
  RefConnection: connectionFields,
};
