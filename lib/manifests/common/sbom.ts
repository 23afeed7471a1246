import { componentRow, type Component } from "./package-urls";
import { contentsOf, WHY } from "./rows";

export interface Sbom {
  components: Component[];
  /** The ids of what the document is about. */
  roots: string[];
  /** Each is the id of a component, then that of one that it depends on. */
  edges: [string, string][];
}

function directTest({ components, roots, edges }: Sbom) {
  const needs = new Map<string, string[]>();
  for (const [from, to] of edges) (needs.get(from) ?? needs.set(from, []).get(from)!).push(to);
  const packages = new Set(components.filter(({ purl }) => purl).map(({ id }) => id));
  // Some tools put a node for each lockfile between the project and its packages.
  const own = new Set(roots);
  const direct = new Set<string>();
  for (const id of own) for (const to of needs.get(id) ?? []) (packages.has(to) ? direct : own).add(to);
  if (direct.size > 0) return (id: string) => direct.has(id);
  // The graph does not start at the project, but what no package needs must be direct.
  const needed = new Set(edges.filter(([from]) => packages.has(from)).map(([, to]) => to));
  return (id: string) => !needed.has(id);
}

export function contentsOfSbom(sbom: Sbom) {
  const isDirect = directTest(sbom);
  const roots = new Set(sbom.roots.filter(Boolean));
  return contentsOf(
    sbom.components.map((component) =>
      roots.has(component.id)
        ? { name: component.name, reason: WHY.local }
        : componentRow(component, isDirect(component.id)),
    ),
  );
}
