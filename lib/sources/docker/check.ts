import { imageVersioning, isImageNoise, rollingImageTags } from "@/lib/versions";
import { fingerprintOf } from "../common/list-window";
import type { HostClient } from "../common/host/client";
import { unavailable } from "../common/requests";
import type { Listed, Reading, Watch } from "../source";
import { readHub } from "./hub";
import { locateImage } from "./name";
import { registryApi } from "./registry";

/** Each takes a request at every check. */
const MOST_NAMED = 50;
const MOST_ROLLING = 20;

interface Cursor {
  fingerprint: string;
  /** On Docker Hub, the time of the last push that was seen. */
  pushedAt?: number;
}

type Registry = ReturnType<typeof registryApi>;

interface Tags {
  tags: Omit<Listed, "url">[];
  complete: boolean;
  /** The same for as long as nothing is pushed or deleted. */
  state: unknown;
  pushedAt?: number;
}

async function onRegistry(registry: Registry): Promise<Tags> {
  const names = await registry.tags();
  return {
    tags: names.map((tag) => ({ tag })),
    complete: true,
    state: names.filter((tag) => !isImageNoise(tag)),
  };
}

async function onHub(client: HostClient, registry: Registry, watch: Watch): Promise<Tags> {
  const before = (watch.cursor as Cursor | null)?.pushedAt;
  const { tags, count, complete, caughtUp } = await readHub(
    client,
    watch.name,
    watch.thorough ? undefined : before,
  );
  const pushedAt = Math.max(0, ...tags.map(({ publishedAt }) => Number(publishedAt ?? 0)));
  const read = { tags, complete, pushedAt, state: [count, tags.slice(0, 100)] };
  // Beyond Hub's limit, only the registry has the rest. Unless they are known, a rebuild of one would pass for new.
  const overflowed = before !== undefined && Number(tags.at(-1)?.publishedAt) > before;
  if (complete || caughtUp || (before !== undefined && !overflowed)) return read;
  const dated = new Set(tags.map(({ tag }) => tag));
  const rest = (await registry.tags()).filter((tag) => !dated.has(tag));
  return { ...read, tags: [...tags, ...rest.map((tag) => ({ tag, unvisited: !overflowed }))] };
}

/** Those that rules name, then `latest` and the other plain words, then the highest lines. */
function tagsToCompare({ watchedTags, wantsRebuilds }: Watch, tags: string[]) {
  const rank = (tag: string) => (tag === "latest" ? 0 : /^[a-z]+$/.test(tag) ? 1 : 2);
  const rolling = wantsRebuilds ? [...rollingImageTags(tags)] : [];
  rolling.sort((a, b) => rank(a) - rank(b) || imageVersioning.compare(b, a));
  return new Set([...watchedTags.slice(0, MOST_NAMED), ...rolling.slice(0, MOST_ROLLING)]);
}

export async function checkImage(client: HostClient, watch: Watch): Promise<Reading> {
  const image = locateImage(watch.name);
  const registry = registryApi(client, image);
  const { tags, complete, state, pushedAt } = image.host
    ? await onRegistry(registry)
    : await onHub(client, registry, watch);
  // An image that we know has had tags, so this reply is at fault.
  if (tags.length === 0)
    return unavailable(watch.upstreamId ? "failing" : "gone", `${client.place} lists no tags of the image.`);

  const kept = tags.filter(({ tag }) => !isImageNoise(tag) || watch.watchedTags.includes(tag));
  const entries = new Map<string, Listed>(
    kept.map((each) => [each.tag, { ...each, url: image.tagUrl(each.tag) }]),
  );
  const digests: string[] = [];
  for (const tag of tagsToCompare(watch, [...entries.keys()])) {
    const revision = complete && !entries.has(tag) ? undefined : await registry.digest(tag);
    if (!revision) continue;
    digests.push(`${tag} ${revision}`);
    entries.set(tag, { ...(entries.get(tag) ?? { tag, url: image.tagUrl(tag), unvisited: true }), revision });
  }

  const cursor: Cursor = { fingerprint: fingerprintOf([state, digests]), pushedAt };
  if (!watch.thorough && cursor.fingerprint === (watch.cursor as Cursor | null)?.fingerprint)
    return { kind: "unchanged" };
  const { name } = watch;
  return {
    kind: "read",
    facts: { upstreamId: name, name, url: image.url, description: null, stars: null, archived: false },
    releases: { entries: [...entries.values()], complete, removed: [] },
    tags: null,
    cursor,
  };
}
