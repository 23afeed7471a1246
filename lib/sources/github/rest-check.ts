import type { Listed, Listing, Reading, Watch } from "../source";
import {
  addsUp,
  fingerprintOf,
  isDraftName,
  listName,
  markOf,
  MAX_DEPTH,
  PAGE,
  removedSince,
  surveyTags,
  WINDOW,
  type Names,
} from "../common/list-window";
import { tagsBefore, type Cursor } from "./cursor";
import { smallerMayWork } from "./failures";
import { tagUrl } from "./name";
import type { Page, RestClient, RestRelease } from "./rest-client";

const MAX_PAGES = MAX_DEPTH / PAGE;

interface Pages<Item> extends Names {
  items: Item[];
}

/** Reads on from a first page while `wantsMore` says so. */
async function readPages<Item>(
  first: Page<Item[]>,
  fetchPage: (page: number) => Promise<Page<Item[]>>,
  nameOf: (item: Item) => string,
  wantsMore: (list: Names) => boolean,
): Promise<Pages<Item>> {
  const items: Item[] = [];
  for (let page = first, number = 1; ; page = await fetchPage(++number)) {
    items.push(...page.body!);
    const list = { items, names: items.map(nameOf), total: null, complete: !page.hasNext };
    if (list.complete || number === MAX_PAGES || !wantsMore(list)) return list;
  }
}

// Releases come with all their assets, and GitHub cannot list a hundred of some repositories' in time.
async function firstReleases(client: RestClient, name: string, pageSize: number, etag?: string) {
  try {
    return { page: await client.releases(name, `per_page=${pageSize}`, etag), pageSize };
  } catch (error) {
    if (pageSize === WINDOW || !smallerMayWork(error)) throw error;
    return firstReleases(client, name, WINDOW);
  }
}

function listed(release: RestRelease, watch: Watch): Listed {
  const times = [release.published_at, ...release.assets.map((asset) => asset.updated_at)];
  return {
    tag: release.tag_name,
    url: release.html_url,
    title: release.name ?? null,
    notes: release.body ?? "",
    flagged: release.prerelease,
    publishedAt: release.published_at,
    revision: watch.wantsRebuilds ? String(Math.max(...times.map(Number).filter(isFinite))) : undefined,
  };
}

const NOTHING_NEW: Listing = { entries: [], complete: false, removed: [] };

async function checkReleases(
  client: RestClient,
  watch: Watch,
  before: Cursor | null,
  trusted: Cursor | null,
) {
  const { page, pageSize } = await firstReleases(
    client,
    watch.name,
    trusted?.pageSize ?? PAGE,
    trusted?.etags?.releases,
  );
  const common = { etag: page.etag, pageSize, redirected: page.redirected };
  if (!page.body) return { ...common, listing: NOTHING_NEW, mark: trusted!.releases };

  const list = await readPages(
    page,
    (number) => client.releases(watch.name, `per_page=${pageSize}&page=${number}`),
    (release) => listName(release.tag_name, release.draft),
    (read) => !addsUp(before?.releases, read),
  );
  const entries = list.items.filter((release) => !release.draft).map((release) => listed(release, watch));
  return {
    ...common,
    listing: { entries, complete: list.complete, removed: removedSince(before?.releases, list) },
    mark: markOf(list),
  };
}

async function checkTags(
  client: RestClient,
  watch: Watch,
  url: string,
  before: Cursor | null,
  etag?: string,
) {
  const first = await client.tags(watch.name, `per_page=${PAGE}`, etag);
  if (!first.body) return { listing: NOTHING_NEW, mark: before!.tags, etag };

  // They come in name order, so a new one may be on any page. One request gives them all, where GitHub manages it.
  const wantsAll = watch.wantsRebuilds || (first.hasNext && watch.wantsTags);
  const all = wantsAll
    ? await client.allTags(watch.name).then(
        (page) => (page.hasNext ? null : page),
        () => null,
      )
    : null;
  const list = await readPages(
    all ?? first,
    (number) => client.tags(watch.name, `per_page=${PAGE}&page=${number}`),
    (tag) => tag.name,
    () => watch.wantsTags,
  );
  const markBefore = tagsBefore(before, "rest");
  const { visited, mark } = surveyTags(markBefore, list);
  const entries = list.items.map((tag, index) => ({
    tag: tag.name,
    url: tagUrl(url, tag.name),
    revision: watch.wantsRebuilds ? tag.sha : undefined,
    unvisited: index >= visited,
  }));
  return {
    listing: { entries, complete: list.complete, removed: removedSince(markBefore, list) },
    // A glance at the first page is no baseline for someone who asks for tags later.
    mark: watch.wantsTags ? mark : undefined,
    etag: watch.wantsTags && list.items.length < PAGE && (all || !wantsAll) ? first.etag : undefined,
  };
}

/** One repository over REST, in as few requests as the anonymous quota calls for. */
export async function checkByRest(
  client: RestClient,
  watch: Watch,
  authenticated: boolean,
): Promise<Reading> {
  const before = watch.cursor as Cursor | null;
  const trusted = before?.via === "rest" && !watch.thorough ? before : null;
  const readFacts = (etag?: string) => client.facts(`repos/${watch.name}`, etag);

  // A token can see private repositories, so with one it is asked every time whether this is still public.
  let repository = authenticated || !trusted ? await readFacts(trusted?.etags?.repository) : undefined;
  const current = { ...watch, name: repository?.body?.name ?? watch.name };
  const releases = await checkReleases(client, current, before, trusted);
  if (releases.redirected) repository ??= await readFacts();
  const url = repository?.body?.url ?? trusted!.url!;

  const wantsTags = watch.wantsTags || releases.mark.window.every(isDraftName);
  const tags =
    wantsTags || watch.thorough
      ? await checkTags(client, { ...current, wantsTags }, url, before, trusted?.etags?.tags)
      : null;

  // An ETag also changes with every download of an asset, so a changed one need not mean news.
  const untouched = releases.listing === NOTHING_NEW && (!tags || tags.listing === NOTHING_NEW);
  const fingerprint = untouched ? trusted!.fingerprint : fingerprintOf([releases.listing, tags?.listing]);
  const changed = fingerprint !== trusted?.fingerprint;
  // Before anything is told, make sure that the name has not passed to another repository.
  if (changed) repository ??= await readFacts();
  const facts = repository?.body ?? null;
  const cursor: Cursor = {
    via: "rest",
    fingerprint,
    releases: releases.mark,
    tags: tags?.mark,
    url,
    pageSize: releases.pageSize,
    etags: { repository: repository?.etag, releases: releases.etag, tags: tags?.etag },
  };
  if (!changed && !facts) return { kind: "unchanged", cursor };
  return { kind: "read", facts, releases: releases.listing, tags: tags?.listing ?? null, cursor };
}
