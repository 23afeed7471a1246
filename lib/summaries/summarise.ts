import { messageOf } from "@/lib/errors";
import { wakeOrQueueJob, type JobStep } from "@/lib/jobs/job";
import { fromNow, MINUTE } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, type Enrichment, type Transaction } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";
import { askModel, mayPass, takeCall } from "./model";
import { recordProgress } from "./record-progress";
import { cleanAnswer, type Material } from "./wording";

const RETRY_AFTER = [MINUTE, 5 * MINUTE];

/** Settles for the excerpt at once, or leaves the evidence to the one job that all who share it wait for. */
export async function requestSummary(
  tx: Transaction,
  { id, told }: Enrichment,
  key: string,
  material: Material,
) {
  if (!told || !config().OPENAI_API_KEY) {
    return recordProgress(tx, { id }, { summaryKey: key, summary: material.excerpt, state: "ready" });
  }
  await tx.enrichment.update({ where: { id }, data: { summaryKey: key } });
  await wakeOrQueueJob(tx, { kind: "summary", key, cursor: { material, attempts: 0 } });
}

/** Has a model summarise one piece of evidence. Whatever goes wrong, the excerpt stands in. */
export const summarise: JobStep = async ({ key: summaryKey, cursor }) => {
  const { material, attempts } = cursor as { material: Material; attempts: number };
  const sharing = await db().enrichment.findMany({ where: { summaryKey } });
  if (!sharing.some(({ state }) => state === "pending")) return null;

  let written = sharing.find(({ byModel }) => byModel)?.summary ?? null;
  if (!written && config().OPENAI_API_KEY && (await takeCall())) {
    try {
      written = cleanAnswer(await askModel(material.input), material);
    } catch (error) {
      log().warn({ release: summaryKey, reason: messageOf(error) }, "The model gave no summary");
      const wait = mayPass(error) && RETRY_AFTER[attempts];
      if (wait) return { dueAt: fromNow(wait), cursor: { material, attempts: attempts + 1 } };
    }
  }
  const summary = { summary: written ?? material.excerpt, byModel: written !== null };
  await db().$transaction((tx) => recordProgress(tx, { summaryKey }, { ...summary, state: "ready" }));
  return null;
};
