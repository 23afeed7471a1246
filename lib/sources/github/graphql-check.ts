import { z } from "zod";
import type { Meter, Reading, Watch } from "../source";
import { lenientList, tagName, upstreamText, upstreamTime, webUrl } from "../common/upstream-text";
import {
  addsUp,
  fingerprintOf,
  listName,
  markOf,
  MAX_DEPTH,
  PAGE,
  removedSince,
  surveyTags,
  WINDOW,
  type ListMark,
  type Names,
} from "../common/list-window";
import { tagsBefore, type Cursor } from "./cursor";
import { Unavailable } from "./failures";
import { queryRepositories } from "./graphql-batches";
import type { Selection } from "./graphql-client";
import { tagUrl } from "./name";

const RELEASE = "tagName name isDraft isPrerelease publishedAt";
const PAGING = "totalCount pageInfo { hasNextPage endCursor }";

const lists = {
  releases: (paging: string) =>
    `releases(${paging}, orderBy: {field: CREATED_AT, direction: DESC}) { ${PAGING} nodes { ${RELEASE} } }`,
  refs: (paging: string) =>
    `refs(${paging}, refPrefix: "refs/tags/", orderBy: {field: TAG_COMMIT_DATE, direction: DESC}) { ${PAGING} nodes { name } }`,
};

const window = (size: number, weight: number): Selection => ({
  fields: () => "...Window",
  // The latest release costs no points, and shows one that was published far down the list.
  fragments: `fragment Window on Repository {
    databaseId nameWithOwner url description stargazerCount isPrivate isArchived latestRelease { ${RELEASE} }
    ${lists.releases(`first: ${size}`)}
    ${lists.refs(`first: ${size}`)}
  }`,
  connections: 2,
  weight,
});
const SHALLOW = window(WINDOW, 1);
const DEEP = window(PAGE, 4);

const release = z.object({
  tagName,
  name: upstreamText(255).nullish(),
  isDraft: z.boolean(),
  isPrerelease: z.boolean(),
  publishedAt: upstreamTime.nullish(),
});
const connection = <Node extends z.ZodType>(node: Node) =>
  z.object({
    totalCount: z.number(),
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullish() }),
    nodes: lenientList(node),
  });
const repository = z.object({
  databaseId: z.number(),
  nameWithOwner: upstreamText(140),
  url: webUrl,
  description: upstreamText(500).nullish(),
  stargazerCount: z.int32().nullish(),
  isArchived: z.boolean(),
  latestRelease: release.nullish().catch(null),
  releases: connection(release),
  refs: connection(z.object({ name: tagName })),
});
type Repository = z.output<typeof repository>;
type List = keyof typeof lists;

// Of the answer as it came, because most are unchanged and need no parsing. Stars change all the time.
function fingerprintWindow(answer: unknown) {
  const { releases, refs, ...facts } = answer as Record<
    List,
    { totalCount?: number; nodes?: unknown[] } | null
  >;
  const tops = [releases, refs].map((list) => [list?.totalCount, list?.nodes?.slice(0, WINDOW)]);
  return fingerprintOf([{ ...facts, stargazerCount: 0 }, tops]);
}

function accept(answer: unknown) {
  if (answer instanceof Error) throw answer;
  if ((answer as { isPrivate?: boolean }).isPrivate !== false) throw Unavailable.gone();
  return answer;
}

function parse<Schema extends z.ZodType>(schema: Schema, answer: unknown) {
  const parsed = schema.safeParse(accept(answer));
  if (!parsed.success) throw new Error("GitHub's reply could not be read.");
  return parsed.data;
}

function namesOf(read: Repository, list: List): Names {
  const names = read[list].nodes.map((node) =>
    "tagName" in node ? listName(node.tagName, node.isDraft) : node.name,
  );
  return { names, total: read[list].totalCount, complete: !read[list].pageInfo.hasNextPage };
}

const marksOf = (before: Cursor | null): Record<List, ListMark | undefined> => ({
  releases: before?.releases,
  refs: tagsBefore(before, "graphql"),
});

const unexplained = (read: Repository, before: Cursor | null) =>
  (["releases", "refs"] as const).filter((list) => !addsUp(marksOf(before)[list], namesOf(read, list)));

async function pageDeeper(meter: Meter, read: Repository, before: Cursor | null, wantsTags: boolean) {
  // Once every tag has been seen, a new one is known as new in any order that it is listed in.
  const allTags = wantsTags && tagsBefore(before, "graphql")?.edge !== null;
  for (let depth = PAGE; depth < MAX_DEPTH; depth += PAGE) {
    const unread = allTags && read.refs.pageInfo.hasNextPage ? (["refs"] as const) : [];
    for (const list of new Set([...unexplained(read, before), ...unread])) {
      const fields = (after: string) => `isPrivate ${lists[list](`first: ${PAGE}, after: ${after}`)}`;
      const item = { name: read.nameWithOwner, argument: read[list].pageInfo.endCursor ?? "" };
      const [answer] = await queryRepositories(meter, { fields, fragments: "", connections: 1, weight: 2 }, [
        item,
      ]);
      const page = parse(z.object({ [list]: repository.shape[list] }), answer)[list]!;
      Object.assign(read[list], { pageInfo: page.pageInfo, nodes: [...read[list].nodes, ...page.nodes] });
    }
  }
}

function snapshotOf(read: Repository, before: Cursor | null, fingerprint: string): Reading {
  const [releases, tags, marks] = [namesOf(read, "releases"), namesOf(read, "refs"), marksOf(before)];
  const { visited, mark } = surveyTags(tagsBefore(before, "graphql"), tags);
  const { latestRelease } = read;
  const farDown = latestRelease && !releases.names.includes(latestRelease.tagName) ? [latestRelease] : [];
  const published = [...read.releases.nodes, ...farDown].filter((node) => !node.isDraft);
  return {
    kind: "read",
    facts: {
      upstreamId: String(read.databaseId),
      name: read.nameWithOwner,
      url: read.url,
      description: read.description ?? null,
      stars: read.stargazerCount ?? null,
      archived: read.isArchived,
    },
    releases: {
      entries: published.map((node) => ({
        tag: node.tagName,
        url: tagUrl(read.url, node.tagName),
        title: node.name ?? null,
        flagged: node.isPrerelease,
        publishedAt: node.publishedAt,
      })),
      complete: releases.complete,
      removed: removedSince(marks.releases, releases),
    },
    tags: {
      entries: tags.names.map((tag, index) => ({
        tag,
        url: tagUrl(read.url, tag),
        unvisited: index >= visited,
      })),
      complete: tags.complete,
      removed: removedSince(marks.refs, tags),
    },
    cursor: {
      via: "graphql",
      fingerprint,
      releases: markOf(releases),
      tags: mark,
      hasDrafts: read.releases.nodes.some((node) => node.isDraft),
    } satisfies Cursor,
  };
}

/** Many repositories in few queries: a small window of each, then more of those where it does not add up. */
export async function checkByGraphql(meter: Meter, watches: Watch[]) {
  const results = new Map<Watch, Reading | Error>();

  async function pass(
    selection: Selection,
    group: Watch[],
    judge: (answer: unknown, before: Cursor | null, watch: Watch) => Promise<Reading | null>,
  ) {
    const answers = await queryRepositories(meter, selection, group);
    for (const [index, watch] of group.entries()) {
      const result = await judge(answers[index], watch.cursor as Cursor | null, watch).catch(
        (error: Error) => error,
      );
      if (result) results.set(watch, result);
    }
  }

  const routine = watches.filter(({ cursor, thorough }) => {
    const before = cursor as Cursor | null;
    return before?.via === "graphql" && !before.hasDrafts && !thorough;
  });
  await pass(SHALLOW, routine, async (answer, before) => {
    const fingerprint = fingerprintWindow(accept(answer));
    if (fingerprint === before?.fingerprint) return { kind: "unchanged" };
    const read = parse(repository, answer);
    return unexplained(read, before).length ? null : snapshotOf(read, before, fingerprint);
  });

  await pass(
    DEEP,
    watches.filter((watch) => !results.has(watch)),
    async (answer, before, { wantsTags }) => {
      const read = parse(repository, answer);
      await pageDeeper(meter, read, before, wantsTags);
      return snapshotOf(read, before, fingerprintWindow(answer));
    },
  );
  return results;
}
