import { refusal } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import type { Stack, SyncWay, Transaction } from "@/lib/platform/db";
import type { StackFiles } from "./read-files";
import { replan } from "../news/replan";
import { setDependencies } from "../dependencies/set-dependencies";

export function refuseIfEmpty({ dependencies }: StackFiles) {
  if (dependencies.length === 0)
    throw refusal("file", "These files name no dependency that can be followed, so nothing was changed.");
}

/** Makes a locked stack what these files say. The caller then starts the jobs, or leaves them to the tick. */
export async function syncStack(tx: Transaction, stack: Stack, read: StackFiles, syncedBy: SyncWay) {
  const { dependencies, files, skipped } = read;
  refuseIfEmpty(read);
  const counts = await setDependencies(tx, stack, dependencies);
  await replan(tx, stack, { retime: false });
  await tx.stack.update({
    where: { id: stack.id },
    data: {
      files,
      skipped: skipped.map((each) => ({ ...each })),
      syncedAt: now(),
      syncedBy,
      syncError: null,
    },
  });
  return counts;
}
