import { findTag, tagVersioning } from "@/lib/versions";
import type { Evidence, EvidenceQuery, ReleasePage, RepositoryQuery, Tagged } from "../../evidence";
import type { Forge } from "./forge";
import { forgeApi } from "./api";
import { checkRepository } from "./check";
import { locateRepository, parseForgeName } from "./name";
import { inPath } from "../names";
import { nullIfGone, setbackOf, type HostClient } from "../host/client";
import { hostSource, onHost } from "../host";
import type { Meter } from "../../source";

/** A new version's tag is among the newest. */
const TAG_PAGES = 6;
/** The most that Gitea gives at once. */
const TAGS_PER_PAGE = 50;

/** Tags are read against the repository's own name, without its host and groups. */
const shortName = (name: string) => name.split("/").slice(-2).join("/");

async function findTagged(forge: Forge, client: HostClient, query: EvidenceQuery): Promise<Tagged | null> {
  const { name, url } = await forgeApi(forge, client, query.repository).facts();
  const api = forgeApi(forge, client, name);
  const tags: string[] = [];
  const tagOf = (version: string | null) => version && findTag(shortName(name), query.package, version, tags);
  for (let number = 1, size = TAGS_PER_PAGE; number <= TAG_PAGES; number++) {
    const page = await api.page("tags", size, number);
    tags.push(...page.items!.map(({ tag }) => tag));
    size = page.size;
    if (!page.hasNext || (tagOf(query.version) && (!query.previous || tagOf(query.previous)))) break;
  }
  const tag = tagOf(query.version);
  if (!tag) return null;
  const release = await api.release(tag).catch(nullIfGone);
  const hasReleases = release !== null || (await api.page("releases", 1, 1)).items!.length > 0;
  return { kind: "tagged", name, url, tag, previousTag: tagOf(query.previous), release, hasReleases };
}

async function readReleases(
  forge: Forge,
  client: HostClient,
  query: RepositoryQuery & { page: number },
): Promise<ReleasePage> {
  const { name, url } = query.shown ?? (await forgeApi(forge, client, query.repository).facts());
  const { items, hasNext } = await forgeApi(forge, client, name).page(
    "releases",
    forge.largestPage,
    query.page,
  );
  const releases = items!
    .filter(({ unpublished }) => !unpublished)
    .map(({ tag, url, notes = "", publishedAt = null }) => ({ tag, url, notes, publishedAt }));
  return { kind: "releases", name, url, releases, hasNext };
}

export function forgeSource(forge: Forge) {
  const hostOf = (name: string) => locateRepository(forge, name).host;
  const asking = <Result>(name: string, meter: Meter, ask: (client: HostClient) => Promise<Result>) =>
    onHost(forge, hostOf(name), meter, (client) => ask(client).catch(setbackOf));

  const evidence: Evidence = {
    find: (query, meter) => asking(query.repository, meter, (client) => findTagged(forge, client, query)),
    readChanges: ({ name, base, head }, meter) =>
      asking(name, meter, async (client) => ({
        kind: "changes" as const,
        ...(await forgeApi(forge, client, name).changes(base, head)),
      })),
    readReleases: (query, meter) =>
      asking(query.repository, meter, (client) => readReleases(forge, client, query)),
    compareUrl: (url, base, head) => `${url}/${forge.pages.compare}/${inPath(base)}...${inPath(head)}`,
  };

  return hostSource({
    id: forge.id,
    title: forge.title,
    holds: "repository",
    ruleOptions: ["streams", "tags", "rolling"],
    parseName: (text) => parseForgeName(forge, text),
    keyOf: (name) => name.toLowerCase(),
    versioning: (name) => tagVersioning(shortName(name)),
    hostOf,
    isUnlisted: (name) => hostOf(name) !== "",
    read: (client, watch) => checkRepository(forge, client, watch),
    evidence,
  });
}
