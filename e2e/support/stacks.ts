// Stacks made through the use cases, from a list in place of files.
import { runJobs } from "@/lib/jobs/run-jobs";
import { fromNow, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { sourceOf } from "@/lib/sources";
import { createStack } from "@/lib/stacks/edit-stack";
import { withStack } from "@/lib/stacks/find-stack";
import { syncStack } from "@/lib/stacks/sync/sync-stack";
import { advance } from "./clock";

/** `widget@1.0.0` is a direct npm dependency, `~widget@1.0.0` an indirect one, and `pypi:flask@3.0` from another source. */
function listed(text: string) {
  const [, indirect, source = "npm", name, version] = /^(~)?(?:(\w+):)?(.+)@(.*)$/.exec(text)!;
  return { source, key: sourceOf({ source }).keyOf(name), name, version, range: null, direct: !indirect };
}

/** Syncs, and leaves the jobs that this makes due. */
export const syncOnly = (stackId: number, dependencies: string[]) =>
  withStack(stackId, (tx, stack) =>
    syncStack(tx, stack, { files: [], skipped: [], dependencies: dependencies.map(listed) }, "upload"),
  );

/** Syncs and looks up. The clock then moves to a later second. */
export async function sync(stackId: number, dependencies: string[]) {
  await syncOnly(stackId, dependencies);
  await runJobs(fromNow(20 * SECOND), "stackLookUp");
  advance(SECOND);
}

/** Returns its id. Unless the settings say otherwise, it goes weekly to the member's own address. */
export async function addStack({ actor, workspaceId }, dependencies: string[], settings = {}) {
  const stackId = await createStack(actor, workspaceId, { name: "Web app", ...settings });
  await sync(stackId, dependencies);
  return stackId;
}

export const dependenciesOf = (stackId: number) =>
  db().dependency.findMany({ where: { stackId }, orderBy: [{ key: "asc" }, { version: "asc" }] });

export const openFindings = (stackId: number) =>
  db().finding.findMany({ where: { stackId, resolvedAt: null }, orderBy: { id: "asc" } });
