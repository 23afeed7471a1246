import { groupBy } from "@/lib/utils/group-by";
import type { Dependency, Row } from "../manifest";
import { readComponent, type Component } from "./package-urls";
import { publicAmong } from "./registries";
import { isSkipped, WHY } from "./rows";

interface Sbom {
  components: Component[];
  /** The ids of what the document is about. */
  roots: string[];
  /** Each is the id of a component, then that of one that it depends on. */
  edges: [string, string][];
}

type Package = Component & { row: Dependency };

/** A longer list with no graph is taken for a whole tree, whose releases would flood a digest. */
const SHORT_LIST = 100;
/** Their lockfiles list the project among its packages, and scanners pass that on. */
const LIST_THEMSELVES = ["crates", "go", "pypi"];
const ALWAYS_DIRECT = ["docker", "github"];

/** True where a scanner found a package in a file that people write, and otherwise unknown. */
export const foundInManifest = (place: string) =>
  /(?:requirements[\w.-]{0,64}\.txt|pom\.xml)$/.test(place) || undefined;

/** For packages that have no graph. Only a manifest has ranges. */
function guessDirect(packages: Package[]) {
  const isShort = packages.length <= SHORT_LIST;
  return packages.filter(
    ({ direct, row }) => direct ?? (isShort || !!row.range || ALWAYS_DIRECT.includes(row.source)),
  );
}

/** The ids of what is direct. `between` are what is no package, such as a node for a lockfile or a workspace. */
function directIds(packages: Package[], { roots, edges }: Sbom, between: Set<string>) {
  const outgoing = groupBy(edges, ([from]) => from);
  const needsOf = (id: string) => outgoing.get(id)?.map(([, to]) => to) ?? [];
  const reached = new Set([...new Set(roots)].flatMap(needsOf));
  const named = new Set(reached);
  for (const id of reached) if (between.has(id)) for (const to of needsOf(id)) reached.add(to);
  const startsAtProject = packages.some(({ id }) => reached.has(id));
  const needed = new Set(edges.filter(([from]) => !between.has(from)).map(([, to]) => to));

  // A scanner may have a graph for one source and none for the next.
  return [...groupBy(packages, ({ row }) => row.source)].flatMap(([source, all]) => {
    if (!startsAtProject && !all.some(({ id }) => needed.has(id)))
      return guessDirect(all).map(({ id }) => id);
    const ids = all.map(({ id }) => id).filter((id) => (startsAtProject ? reached.has(id) : !needed.has(id)));
    const isProject = ids.length === 1 && !named.has(ids[0]!) && LIST_THEMSELVES.includes(source);
    return isProject ? [...ids, ...needsOf(ids[0]!)] : ids;
  });
}

export function sbomRows(sbom: Sbom): Row[] {
  const roots = new Set(sbom.roots.filter(Boolean));
  const read = sbom.components.map((component) => ({
    ...component,
    ...readComponent(component),
    ...(roots.has(component.id) && { row: { name: component.name, reason: WHY.local } }),
  }));
  const isPublic = publicAmong(read.flatMap(({ registry }) => registry ?? []));
  for (const each of read)
    if (!isPublic(each.registry ?? "")) each.row = { name: each.row.name, reason: WHY.registry };

  const packages = read.filter((each): each is Package => !isSkipped(each.row));
  const outside = read.filter(({ purl, row }) => purl && !(isSkipped(row) && row.reason === WHY.local));
  const others = new Set(outside.map(({ id }) => id));
  const between = new Set(sbom.edges.map(([from]) => from).filter((id) => !others.has(id)));
  const direct = new Set(directIds(packages, sbom, between));
  return read.map(({ id, row }) => (isSkipped(row) ? row : { ...row, direct: direct.has(id) }));
}
