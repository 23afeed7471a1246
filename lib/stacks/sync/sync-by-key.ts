import { z } from "zod";
import { AppError, refusal } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db, type Transaction } from "@/lib/platform/db";
import { inTurn } from "@/lib/platform/in-turn";
import { hashToken } from "@/lib/platform/secrets";
import { allow, nextUseAt } from "@/lib/platform/throttle";
import { READS } from "../limits";
import { applySync, changing, noteFailure } from "./apply-sync";
import type { SyncReport } from "./replies";
import { readReplacement, refuseIfKept, uploadQuery, type Upload } from "./upload";

export const keySyncQuery = uploadQuery.extend({
  shrink: z.stringbool("Use true or false.").optional().describe("Go on even if most of the stack goes."),
});

/** Fewer than this can go without a question. */
const MANY = 20;

async function requireKeyed(tx: Transaction, key = "") {
  const stack = await tx.stack.findUnique({ where: { syncKeyHash: hashToken(key) } });
  if (!stack) throw new AppError("unauthorized", { message: "Unauthorized: this is no stack's key" });
  refuseIfKept(stack);
  return stack;
}

/** Many formats still read when they are cut short, and in CI nobody looks at a preview. */
function refuseIfMostGoes({ added, removed, total }: SyncReport) {
  const before = total - added + removed;
  if (removed < MANY || total >= before / 2) return;
  throw refusal(
    "file",
    `These files would remove ${removed.toLocaleString("en")} of ${before.toLocaleString("en")} dependencies, so one may be missing or cut short. ` +
      "If it is meant, upload them in the dashboard, or add ?shrink=true to the address.",
  );
}

/** Syncs the stack whose key this is. A failure is also noted on the stack, since a job's log is seldom read. */
export async function syncByKey(key: string | undefined, query: unknown, upload: Upload) {
  const { id, workspaceId } = await requireKeyed(db(), key);
  const { shrink } = validate(keySyncQuery, query);
  const caller = `workspace ${workspaceId}`;
  try {
    if (!(await allow(`read-stack:${caller}`, READS)))
      throw new AppError("rate_limited", { retryAt: nextUseAt(READS) });
    return await inTurn(caller, async () => {
      const read = await readReplacement(upload);
      return changing(id, async (tx) => {
        // Again, as the key may have been replaced while the files came.
        const report = await applySync(tx, await requireKeyed(tx, key), read, "key");
        if (!shrink) refuseIfMostGoes(report);
        return report;
      });
    });
  } catch (error) {
    await noteFailure({ id, syncKeyHash: hashToken(key!), repository: null }, error);
    throw error;
  }
}
