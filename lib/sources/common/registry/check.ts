// One check of one package: its list, and its details if that has changed.
import type { Details, Package, Registry } from "./registry";
import type { Client } from "./client";
import type { Detailer } from "./details";
import { fingerprintOf } from "../list-window";
import { unavailable } from "../requests";
import type { Reading, Watch } from "../../source";
import { lenientList, listedVersion } from "../upstream-text";

interface Cursor {
  /** Where the list was, if not at its first address. */
  place?: number;
  etag?: string;
  lastModified?: string;
  /** Of what was read, further pages included, where the list came with no validator. */
  digest?: string;
  /** The last that were read. They stand until newer ones are. */
  details?: Omit<Details, "facts">;
  owesDetails?: boolean;
  untagged?: boolean;
}

const conditionOf = ({ etag, lastModified }: Cursor): Record<string, string> =>
  etag ? { "if-none-match": etag } : lastModified ? { "if-modified-since": lastModified } : {};

/** The whole list is one document, so its validators hold for a thorough check too. */
async function readList(registry: Registry, { ask, get }: Client, name: string, known: Cursor) {
  const places = [...(await registry.addresses(name, get)).entries()];
  for (const [place, url] of [...places.splice(known.place ?? 0, 1), ...places]) {
    const last = place === (known.place ?? 0) ? known : {};
    const options = { headers: { accept: registry.accept, ...conditionOf(last) } };
    const list = await ask(url, options, async ({ status, headers, body }) => {
      if (status === 304 && (last.etag || last.lastModified)) return "unchanged" as const;
      const [etag, lastModified] = ["etag", "last-modified"].map((name) => headers.get(name) ?? undefined);
      const found = await registry.read(body, { name, type: headers.get("content-type") ?? "", get });
      const digest = etag || lastModified ? undefined : fingerprintOf(found);
      if (digest && digest === last.digest) return "unchanged" as const;
      return found && { found, cursor: { place, etag, lastModified, digest } };
    });
    if (list) return list;
  }
  return null;
}

/** A reply may respell the name, but never take another package's. */
function respelt({ id, keyOf, parseName }: Registry, name: string, given?: string) {
  const spelt = given && parseName(`${id}:${given}`);
  return spelt && keyOf(spelt) === keyOf(name) ? spelt : name;
}

function snapshotOf(
  registry: Registry,
  found: Package & { name: string },
  cursor: Cursor,
  facts?: Details["facts"],
) {
  const { details = {} } = cursor;
  const entries = found.versions.map((version) => ({
    ...version,
    deprecated: version.deprecated ?? found.deprecated ?? details.deprecated,
    ...details.marks?.[version.tag],
    publishedAt: version.publishedAt ?? facts?.get(version.tag)?.publishedAt,
    licence: version.licence ?? facts?.get(version.tag)?.licence,
  }));
  return {
    kind: "read",
    facts: {
      upstreamId: registry.keyOf(found.name),
      url: found.url,
      stars: null,
      archived: found.archived ?? false,
      name: respelt(registry, found.name, details.name),
      description: found.description ?? details.description ?? null,
      repository: found.repository ?? details.repository,
    },
    releases: { entries, complete: true, removed: [] },
    tags: null,
    cursor,
  } satisfies Reading;
}

async function readAs(
  registry: Registry,
  client: Client,
  detailer: Detailer,
  watch: Watch,
): Promise<Reading> {
  const { title, details } = registry;
  const known = (watch.cursor ?? {}) as Cursor;
  const catchesUp = known.owesDetails && (await detailer.takeTurn({ waits: false }));
  const list = await readList(registry, client, watch.name, catchesUp ? { place: known.place } : known);
  if (!list) return unavailable("gone", `The package is not on ${title}.`);
  if (list === "unchanged") return { kind: "unchanged" };
  if (list.found === "withdrawn")
    return { ...unavailable("gone", `The package was withdrawn from ${title}.`), withdrawn: true };
  if (list.found === "quarantined")
    return { ...unavailable("blocked", `${title} has quarantined the package as unsafe.`), withdrawn: true };

  const found = {
    ...list.found,
    name: respelt(registry, watch.name, list.found.name),
    versions: lenientList(listedVersion).parse(list.found.versions),
  };
  if (found.untagged && (!watch.upstreamId || known.untagged))
    return snapshotOf(registry, found, { ...list.cursor, untagged: true });
  // A package that we know has had versions, so this reply is at fault.
  if (found.versions.length === 0 || found.untagged)
    return unavailable(watch.upstreamId ? "failing" : "gone", `${title} lists no versions of the package.`);
  if (!details || details.isNeeded?.(found) === false) return snapshotOf(registry, found, list.cursor);

  const hasTurn = catchesUp || (await detailer.takeTurn({ waits: !known.details }));
  const fresh = hasTurn ? await detailer.read(found) : null;
  if (!fresh)
    return snapshotOf(registry, found, { ...list.cursor, details: known.details, owesDetails: true });
  const { facts, ...kept } = fresh;
  return snapshotOf(registry, found, { ...list.cursor, details: { ...known.details, ...kept } }, facts);
}

export async function readPackage(registry: Registry, client: Client, detailer: Detailer, watch: Watch) {
  let reading = await readAs(registry, client, detailer, watch);
  for (const name of watch.upstreamId ? [] : (registry.otherNames?.(watch.name) ?? [])) {
    if (reading.kind !== "unavailable" || reading.health !== "gone") break;
    reading = await readAs(registry, client, detailer, { ...watch, name });
  }
  return reading;
}
