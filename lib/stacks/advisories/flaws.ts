// From what OSV said of the versions of one package, to one finding for each flaw.
import { isJudgedHere } from "@/lib/osv/ecosystems";
import { rangesOf } from "@/lib/osv/ranges";
import type { OsvRecord } from "@/lib/osv/record";
import { gravest } from "@/lib/osv/severity";
import type { Dependency } from "@/lib/platform/db";
import type { Found } from "../findings/record-findings";

/** A dependency, with the ids that OSV gave for it. */
export type Hit = Pick<Dependency, "id" | "stackId" | "source" | "key" | "name" | "version" | "range"> & {
  ids: string[];
};

type Records = Map<string, OsvRecord>;

const UNREAD = "OSV lists this version as affected, but its record could not be read.";

/** Ids that any chain of aliases links are one flaw. */
function join(links: string[][]) {
  const flawOf = new Map<string, Set<string>>();
  for (const ids of links) {
    const flaw = new Set(ids.flatMap((id) => [...(flawOf.get(id) ?? [id])]));
    for (const id of flaw) flawOf.set(id, flaw);
  }
  return [...new Set(flawOf.values())].map((flaw) => [...flaw]);
}

const rankOf = (id: string) => (id.startsWith("GHSA-") ? 0 : id.startsWith("CVE-") ? 1 : 2);
const bestFirst = (ids: string[]) => ids.toSorted((a, b) => rankOf(a) - rankOf(b) || (a < b ? -1 : 1));

function foundOf(flaw: string[], hits: Hit[], records: Records): Found {
  const runs = hits.filter(({ ids }) => ids.some((id) => flaw.includes(id)));
  const { stackId, source, key, name } = runs[0]!;
  // Only these are sure to have a page at osv.dev.
  const listed = bestFirst(flaw.filter((id) => runs.some(({ ids }) => ids.includes(id))));
  const read = listed.flatMap((id) => records.get(id) ?? []);
  const [best] = bestFirst(flaw);
  const id = rankOf(best!) < rankOf(listed[0]!) ? best! : listed[0]!;
  return {
    stackId,
    source,
    key,
    name,
    subject: id,
    runs,
    detail: {
      kind: "advisory",
      id,
      aliases: bestFirst(flaw.filter((other) => other !== id)),
      severity: listed.some((each) => each.startsWith("MAL-"))
        ? "malware"
        : gravest(read.map(({ severity }) => severity)),
      summary: read.length
        ? (read.find(({ summary }) => summary)?.summary ?? "OSV gives no summary.")
        : UNREAD,
      url: `https://osv.dev/vulnerability/${encodeURIComponent(listed[0]!)}`,
      fixedIn: rangesOf({ source, key, name }, read).fixedIn(runs.map(({ version }) => version)),
    },
  };
}

function applies(hit: Hit, record: OsvRecord | undefined) {
  if (record?.withdrawn) return false;
  return !isJudgedHere(hit.source) || (!!record && rangesOf(hit, [record]).affects(hit.version));
}

/**
 * A record that we lack joins a flaw that names it. Otherwise it waits until it is `overdue`, and is then told by
 * its id alone: as one flaw with its package's other such records, as they may well be aliases.
 */
export function flawsOf(given: Hit[], records: Records, overdue: Set<string>) {
  const hits = given.map((hit) => ({ ...hit, ids: hit.ids.filter((id) => applies(hit, records.get(id))) }));
  const ids = [...new Set(hits.flatMap((hit) => hit.ids))];
  const flaws = join(ids.flatMap((id) => (records.has(id) ? [[id, ...records.get(id)!.aliases]] : [])));
  const named = new Set(flaws.flat());
  const bare = ids.filter((id) => !named.has(id) && overdue.has(id));
  return [...flaws, ...(bare.length ? [bare] : [])].map((flaw) => foundOf(flaw, hits, records));
}
