import { AppError, isAppError } from "@/lib/errors";
import { config } from "@/lib/platform/config";
import { db, type Prisma, type Stack, type SyncWay, type Transaction } from "@/lib/platform/db";
import { firstFitting } from "@/lib/rules/name-pattern";
import { withStack } from "../find-stack";
import { stackPath } from "../links";
import type { StackFiles } from "./read-files";
import { syncStack } from "./sync-stack";
import { changesTo } from "./changes";
import type { SyncReport } from "./replies";

/** As `withStack`, for someone who is waiting. */
export async function changing<Result>(
  stackId: number,
  change: (tx: Transaction, stack: Stack) => Promise<Result>,
) {
  const result = await withStack(stackId, change);
  if (result === null) throw new AppError("not_found");
  return result;
}

export async function noteFailure(where: Prisma.StackWhereInput, error: unknown) {
  if (isAppError(error)) await db().stack.updateMany({ where, data: { syncError: error.message } });
}

const count = (number: number) => number.toLocaleString("en");

/** Syncs a locked stack, and says what that did. */
export async function applySync(
  tx: Transaction,
  stack: Stack,
  read: StackFiles,
  way: SyncWay,
): Promise<SyncReport> {
  const changes = await changesTo(tx, stack.id, read.dependencies);
  const { total } = await syncStack(tx, stack, read, way);
  const [added, changed, removed] = [changes.added.length, changes.changed.length, changes.removed.length];
  const scopeOf = firstFitting(stack.privateScopes);
  const hidden = read.dependencies.filter((listed) => scopeOf(listed) >= 0).length;
  const skipped = read.skipped.length;
  return {
    message:
      `${stack.name}: ${count(added)} added, ${count(changed)} changed version, ${count(removed)} removed. ` +
      `${count(total)} in total, ${count(hidden)} private, ${count(skipped)} skipped.`,
    stackId: stack.id,
    added,
    changed,
    removed,
    total,
    skipped,
    private: hidden,
    url: config().BASE_URL + stackPath({ workspaceId: stack.workspaceId, stackId: stack.id }),
  };
}
