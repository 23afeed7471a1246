import type { Transaction } from "@/lib/platform/db";
import { versioningOf } from "@/lib/sources";
import { groupBy } from "@/lib/utils/group-by";
import { identityOf, packageOf } from "../dependencies/identity";
import { loadDependencies, type Listed } from "../dependencies/set-dependencies";
import type { Changes } from "./replies";

const without = (rows: Listed[], others: Listed[]) => {
  const known = new Set(others.map(identityOf));
  return rows.filter((row) => !known.has(identityOf(row)));
};

const byVersion = (a: Listed, b: Listed) => versioningOf(a).compare(a.version, b.version);
const rowOf = ({ source, name, version }: Listed) => ({ source, name, version: version || null });

/** What a sync would do. A version that goes and one of the same package that comes are one change, the highest first. */
export async function changesTo(tx: Transaction, stackId: number, listed: Listed[]) {
  const stored = await loadDependencies(tx, stackId);
  const going = groupBy<Listed, string>(without(stored, listed), packageOf);
  for (const versions of going.values()) versions.sort(byVersion);

  const changes: Changes = { added: [], changed: [], removed: [] };
  for (const [name, coming] of groupBy(without(listed, stored), packageOf)) {
    for (const row of coming.sort(byVersion).reverse()) {
      const [was, { version, ...named }] = [going.get(name)?.pop(), rowOf(row)];
      if (was) changes.changed.push({ ...named, from: was.version || null, to: version });
      else changes.added.push({ ...named, version });
    }
  }
  changes.removed = [...going.values()].flat().map(rowOf);
  return changes;
}
