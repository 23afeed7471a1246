import type { Preview } from "@/lib/stacks/sync/replies";

export interface Package {
  source: string;
  name: string;
  direct: boolean;
}

/** One for each name, direct ones first. */
export function packagesOf(dependencies: Preview["dependencies"]) {
  const packages = new Map<string, Package>();
  for (const { source, name, direct } of dependencies)
    if (direct || !packages.has(`${source}:${name}`))
      packages.set(`${source}:${name}`, { source, name, direct });
  return [...packages.values()].sort(
    (a, b) => Number(b.direct) - Number(a.direct) || (a.name < b.name ? -1 : 1),
  );
}

/** An npm scope, a Maven group, or an owner with its host if it has one. */
const SCOPE = /^(?:[^/]+\.[^/]+\/)?[^/:]+[/:]/;

/** The patterns that would keep each scope private. One's own are likeliest among the direct, so those come first. */
export function scopesIn(packages: Package[]) {
  const scopes = new Map<string, { count: number; direct: number }>();
  for (const { name, direct } of packages) {
    const scope = SCOPE.exec(name)?.[0];
    if (!scope) continue;
    const tally = scopes.get(scope) ?? { count: 0, direct: 0 };
    scopes.set(scope, { count: tally.count + 1, direct: tally.direct + Number(direct) });
  }
  return [...scopes]
    .sort(([, a], [, b]) => b.direct - a.direct || b.count - a.count)
    .map(([scope, { count }]) => ({ pattern: `${scope}*`, count }));
}
