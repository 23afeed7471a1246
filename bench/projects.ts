import { addFollowedProjects } from "@/e2e/support/projects";
import type { Product } from "@/e2e/support/product";
import type { Rig } from "./rig";

/** Gives the next run GitHub's whole allowance, as if an hour had passed. */
export async function freshAllowance({ github, query }: Rig) {
  await query('DELETE FROM "ScanSpend"');
  await query('DELETE FROM "Provider"');
  github.quota.graphql.used = 0;
  github.requests.length = 0;
}

/** Ticks until every followed project has been checked once. */
export async function scanAll(product: Product, count: number, betweenTicks = async () => {}) {
  let checked = (await product.tick({ all: true })).scan.checked;
  while (checked < count) {
    await betweenTicks();
    checked += (await product.tick()).scan.checked;
  }
}

/** Followed projects whose baselines have been taken, by the product itself. */
export async function seedProjects(
  rig: Rig,
  count: number,
  releasesOf = (index: number) => 1 + ((index * 7) % 24),
) {
  const repos = await addFollowedProjects(rig.databaseUrl, rig.github, count, releasesOf);
  const product = await rig.start({ SCAN_INTERVAL: "24h", GITHUB_CONCURRENCY: "3" });
  await scanAll(product, count, () => freshAllowance(rig));
  await rig.query("VACUUM ANALYZE");
  await freshAllowance(rig);
  // The stand-in is slow the first time it answers for a repository.
  await scanAll(product, count, () => freshAllowance(rig));
  await freshAllowance(rig);
  return repos;
}
