import type { Forge } from "./forge";
import { forgeApi, type ForgeApi, type List, type Page } from "./api";
import {
  addsUp,
  fingerprintOf,
  listName,
  markOf,
  MAX_DEPTH,
  PAGE as FIRST_READ,
  removedSince,
  surveyTags,
  type ListMark,
  type TagsMark,
} from "../list-window";
import { nullIfGone, type HostClient } from "../host/client";
import type { Listed, Reading, Watch } from "../../source";

/** Releases come with their notes and files, and most forges send them whole at every check. */
const PAGE_SIZE = 20;

interface Cursor {
  releases: ListMark;
  tags?: TagsMark;
  /** The first page of each list that is watched. */
  firsts: { list: List; etag?: string; fingerprint: string }[];
}

const fingerprint = ({ items, total }: Page) =>
  fingerprintOf([items?.map((item) => ({ ...item, url: undefined })), total]);

async function isUnchanged(api: ForgeApi, { firsts }: Cursor) {
  for (const first of firsts) {
    const page = await api.page(first.list, PAGE_SIZE, 1, first.etag).catch(nullIfGone);
    if (!page || page.redirected || (page.items && fingerprint(page) !== first.fingerprint)) return false;
  }
  return true;
}

/** Reads at least `depth` items, and on until what was read explains all that happened since the mark. */
async function readList(api: ForgeApi, list: List, depth: number, mark?: ListMark) {
  const first = await api.page(list, PAGE_SIZE, 1);
  const items = [...first.items!];
  for (let page = first, number = 1; ; items.push(...page.items!)) {
    const names = items.map(({ tag, unpublished }) => listName(tag, unpublished));
    const read = { names, total: first.total, complete: !page.hasNext };
    // A host may give more than it was asked for.
    const reached = Math.max(number * page.size, items.length);
    if (read.complete || reached >= MAX_DEPTH || (reached >= depth && addsUp(mark, read))) {
      const entries: Listed[] = items.filter(({ unpublished }) => !unpublished);
      return { ...read, entries, first: { list, etag: first.etag, fingerprint: fingerprint(first) } };
    }
    page = await api.page(list, page.size, ++number);
  }
}

/** An old name leads nowhere once it is reused or forgotten, and then only the id does. */
async function findFacts(api: ForgeApi, { upstreamId }: Watch) {
  if (!upstreamId) return api.facts();
  const byName = await api.facts().catch(nullIfGone);
  if (byName?.upstreamId === upstreamId) return byName;
  const byId = api.facts(upstreamId.split("#")[1]);
  return byName ? ((await byId.catch(nullIfGone)) ?? byName) : byId;
}

export async function checkRepository(forge: Forge, client: HostClient, watch: Watch): Promise<Reading> {
  const named = forgeApi(forge, client, watch.name);
  const last = watch.cursor as Cursor | null;
  const trusted = !watch.thorough && (!watch.wantsTags || last?.tags) ? last : null;
  // A token can see private repositories, so with one it is asked every time whether this is still public.
  let facts = named.hasToken ? await findFacts(named, watch) : undefined;
  if (trusted && (facts?.name ?? watch.name) === watch.name && (await isUnchanged(named, trusted)))
    return { kind: "unchanged" };

  facts ??= await findFacts(named, watch);
  const api = forgeApi(forge, client, facts.name);
  const before = facts.upstreamId === watch.upstreamId ? last : null;
  const depth = trusted && before ? 0 : FIRST_READ;
  const releases = await readList(api, "releases", depth, before?.releases);
  const wantsTags = watch.wantsTags || releases.entries.length === 0;
  // A glance at the tags shows whether they have run ahead, and is no baseline for whoever asks for them later.
  const tagsBefore = wantsTags ? before?.tags : undefined;
  const tags =
    wantsTags || watch.thorough ? await readList(api, "tags", wantsTags ? depth : 0, tagsBefore) : null;
  const survey = tags && surveyTags(tagsBefore, tags);

  const listing = (list: typeof releases, mark?: ListMark, visited = Infinity) => ({
    entries: list.entries.map((entry, index) => ({
      ...entry,
      revision: watch.wantsRebuilds ? entry.revision : undefined,
      unvisited: index >= visited,
    })),
    complete: list.complete,
    removed: removedSince(mark, list),
  });
  const cursor: Cursor = {
    releases: markOf(releases),
    tags: wantsTags ? survey?.mark : undefined,
    firsts: wantsTags ? [releases.first, tags!.first] : [releases.first],
  };
  return {
    kind: "read",
    facts,
    cursor,
    releases: listing(releases, before?.releases),
    tags: tags && listing(tags, tagsBefore, survey!.visited),
  };
}
