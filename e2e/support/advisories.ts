// Stacks that are checked against the world's OSV.
import { runJobs } from "@/lib/jobs/run-jobs";
import { fromNow, MINUTE } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { makeAdvisoriesDue } from "@/lib/stacks/advisories/check-now";
import { changeStack, createStack } from "@/lib/stacks/edit-stack";
import { listFindings } from "@/lib/stacks/findings/list-findings";
import { createMember } from "./members";
import { openFindings, syncOnly } from "./stacks";
import { osv, send } from "./world";

export const AT_ONCE = { pace: { every: "release" } };

export const many = (count: number) => Array.from({ length: count }, (_, index) => `~p${index}@1.0.0`);

export const flaw = (id: string, more = {}) =>
  osv.publish({ id, package: "npm:widget", fixed: "2.0.0", ...more });

export const runDue = () => runJobs(fromNow(10 * MINUTE), "advisories");

export async function check() {
  await makeAdvisoriesDue();
  await runDue();
  await send();
}

/** A stack that has not been checked yet. */
export async function imported(dependencies: string[], settings = {}) {
  const member = await createMember();
  const { actor, workspaceId } = member;
  const stackId = await createStack(actor, workspaceId, { name: "Web app", ...settings });
  await syncOnly(stackId, dependencies);
  return {
    ...member,
    stackId,
    row: () => db().stack.findUniqueOrThrow({ where: { id: stackId } }),
    open: async () =>
      (await openFindings(stackId)).map(({ detail, versions }) => ({ ...(detail as object), versions })),
    list: (query = {}) => listFindings(actor, workspaceId, stackId, query),
    change: (change: object) => changeStack(actor, workspaceId, stackId, change),
  };
}

export async function watched(dependencies: string[], settings = {}) {
  const stack = await imported(dependencies, settings);
  await check();
  return stack;
}
