// OSV's batch query and its records, as its API documents and its schema give them.
import { z } from "zod";
import { createFaults } from "./faults";
import { parseJson, serve, type LoggedRequest, type Reply, type WireFault } from "./http";

const ECOSYSTEMS: Record<string, string> = {
  ...{ npm: "npm", pypi: "PyPI", crates: "crates.io", go: "Go" },
  ...{ maven: "Maven", rubygems: "RubyGems", nuget: "NuGet", github: "GitHub Actions" },
};

const batch = z.object({
  queries: z.array(
    z.object({
      package: z.object({ name: z.string(), ecosystem: z.string() }),
      version: z.string().optional(),
      page_token: z.string().optional(),
    }),
  ),
});

type Query = z.output<typeof batch>["queries"][number];
type Event = { introduced?: string; fixed?: string; last_affected?: string };
type Affected = {
  package: Query["package"];
  ranges?: { type: string; events: Event[] }[];
  versions?: string[];
};
type Vulnerability = { id: string; affected: Affected[]; [field: string]: unknown };
/** A batch has `queries`, and a request for a record has its `id`. */
type Asked = LoggedRequest & { queries?: Query[]; id?: string };
/** `short` leaves out a batch's last result, and `empty` answers `{}`. */
type Fault = number | WireFault | "short" | "empty";

export interface Advisory extends Event {
  /** As Shipbell names it: `npm:lodash`. */
  package: string;
  id?: string;
  aliases?: string[];
  summary?: string;
  severity?: "LOW" | "MODERATE" | "HIGH" | "CRITICAL";
}

const failure = (status: number, code: number, message: string): Reply => ({
  status,
  body: { code, message },
});

/** Only PyPI's names are normalised. All others must be exact. */
const placeOf = ({ ecosystem, name }: Query["package"]) =>
  `${ecosystem} ${ecosystem === "PyPI" ? name.toLowerCase().replace(/[-_.]+/g, "-") : name}`;

/** Numbers in turn, and a prerelease before its release. That serves for every ecosystem's ordinary versions. */
function compare(a: string, b: string) {
  const read = (version: string) => /^v?([\d.]*)([^+]*)/.exec(version)!;
  const [[, numbersA, restA], [, numbersB, restB]] = [read(a), read(b)];
  for (let place = 0; place < 4; place++) {
    const gap = Number(numbersA!.split(".")[place] ?? 0) - Number(numbersB!.split(".")[place] ?? 0);
    if (gap) return gap;
  }
  return Number(!restA) - Number(!restB) || restA!.localeCompare(restB!, "en", { numeric: true });
}

/** The last event that the version has reached decides. */
function isInRange(version: string, events: Event[]) {
  const at = (event: Event) => (event.introduced === "0" ? "0-" : Object.values(event)[0]!);
  const reached = events.filter((event) => compare(version, at(event)) >= (event.last_affected ? 0.5 : 0));
  return !!reached.sort((a, b) => compare(at(a), at(b)) || (a.last_affected ? 1 : -1)).at(-1)?.introduced;
}

function isAffected({ ranges = [], versions = [], ...affected }: Affected, query: Query) {
  if (placeOf(affected.package) !== placeOf(query.package)) return false;
  if (!query.version || versions.includes(query.version)) return true;
  // OSV knows no order for the versions of actions.
  if (query.package.ecosystem === "GitHub Actions") return false;
  return ranges.some(({ type, events }) => type !== "GIT" && isInRange(query.version!, events));
}

export async function startOsv() {
  const records = new Map<string, Vulnerability>();
  const idsByPackage = new Map<string, Set<string>>();
  const requests: Asked[] = [];
  const faults = createFaults<Fault, Asked>();
  const state = { pageSize: 1000 };
  let modifiedAt = 0;

  /** Adds or replaces a record in OSV's own format, and gives it a new `modified`. */
  function put(record: Vulnerability) {
    modifiedAt = Math.max(Date.now(), modifiedAt + 1);
    records.set(record.id, { ...record, modified: new Date(modifiedAt).toISOString().replace("Z", "417Z") });
    for (const place of record.affected.map((affected) => placeOf(affected.package)))
      idsByPackage.set(place, (idsByPackage.get(place) ?? new Set<string>()).add(record.id));
    return record.id;
  }

  function resultOf(query: Query) {
    const hits = [...(idsByPackage.get(placeOf(query.package)) ?? [])]
      .map((id) => records.get(id)!)
      .filter(({ withdrawn, affected }) => !withdrawn && affected.some((each) => isAffected(each, query)));
    const from = Number(atob(query.page_token ?? ""));
    const to = from + state.pageSize;
    const vulns = hits.slice(from, to).map(({ id, modified }) => ({ id, modified }));
    return { ...(vulns.length && { vulns }), ...(to < hits.length && { next_page_token: btoa(`${to}`) }) };
  }

  function answerBatch(queries: Query[], isShort: boolean): Reply {
    if (queries.length > 1000) return failure(400, 3, "too many queries");
    const invalid = queries.findIndex(
      (query) => !query.package.name || !Object.values(ECOSYSTEMS).includes(query.package.ecosystem),
    );
    if (invalid >= 0) return failure(400, 3, `error in query at index ${invalid}: invalid query`);
    const results = queries.slice(0, isShort ? -1 : undefined).map(resultOf);
    return { status: 200, body: results.length ? { results } : {} };
  }

  const server = await serve(0, async ({ url, body, log }) => {
    const id = log.method === "GET" ? /^\/v1\/vulns\/([^/]+)$/.exec(url.pathname)?.[1] : undefined;
    if (!id && `${log.method} ${url.pathname}` !== "POST /v1/querybatch") return failure(404, 5, "Not found");
    const queries = batch.safeParse(parseJson(body)).data?.queries;
    const request: Asked = Object.assign(log, { queries, id: id && decodeURIComponent(id) });
    requests.push(request);

    const fault = faults.take(request);
    if (typeof fault === "number") return failure(fault, fault === 400 ? 3 : 14, "The request failed.");
    if (fault === "empty") return { status: 200, body: {} };
    if (fault && fault !== "short") return fault;
    if (!request.id) return queries ? answerBatch(queries, !!fault) : failure(400, 3, "invalid query");
    const record = records.get(request.id);
    return record ? { status: 200, body: record } : failure(404, 5, "Bug not found.");
  });

  return Object.assign(state, {
    url: server.url,
    requests,
    /** The queries of each batch so far. */
    batches: () => requests.flatMap(({ queries }) => (queries ? [queries] : [])),
    put,
    /** Returns its id. The same id again changes the record. */
    publish({ package: named, id, aliases, summary, severity, introduced = "0", ...end }: Advisory) {
      const [, source, name] = /^(\w+):(.+)$/.exec(named)!;
      const events = [{ introduced }, ...(Object.keys(end).length ? [end] : [])];
      return put({
        id: id ?? `GHSA-2222-3333-${String(records.size + 1).padStart(4, "0")}`,
        aliases,
        summary: summary ?? `A flaw in ${name}`,
        database_specific: { severity },
        affected: [
          {
            package: { ecosystem: ECOSYSTEMS[source!]!, name: name! },
            ranges: [{ type: "ECOSYSTEM", events }],
          },
        ],
      });
    },
    /** It can still be fetched by its id, but no query finds it. */
    withdraw: (id: string) => put({ ...records.get(id)!, withdrawn: new Date().toISOString() }),
    fail: faults.add,
    reset() {
      state.pageSize = 1000;
      requests.length = 0;
      for (const kept of [records, idsByPackage, faults]) kept.clear();
      server.dropHanging();
    },
    close: server.close,
  });
}
