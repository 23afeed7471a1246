import { z } from "zod";
import { forgetExpired } from "@/lib/accounts/forget-expired";
import { forgetRemovedInstalls } from "@/lib/chat/installs/forget-removed";
import { forgetOldReadings } from "@/lib/newsletters/archive/count-reading";
import { forgetReaders } from "@/lib/newsletters/readers/forget-readers";
import { forgetDigestLinks } from "@/lib/pace/digests";
import { ago, DAY, floorTo, fromNow, HOUR, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { releaseUnwatched } from "@/lib/projects/release-unwatched";
import { siteSettings } from "@/lib/site/settings";
import { HOST_BUDGET } from "@/lib/sources/source";
import { forgetUnusedAdvisories } from "@/lib/stacks/advisories/records";
import { forgetResolved } from "@/lib/stacks/findings/record-findings";
import { isRecordOfFinding } from "@/lib/stacks/findings/waiting";
import { forgetRepositoryFiles } from "@/lib/stacks/sync/ask-github";
import { forgetLapsed } from "@/lib/subscriptions/forget-lapsed";
import { AMEND_LIMIT } from "@/lib/summaries/amend-limits";
import { forgetImportedRows } from "@/lib/takeover/repeats";
import type { JobStep } from "./job";

const CHUNK = 10_000;

/** Walks the ledger in order of id, which is order of age, so it needs no index of its own. Returns where to go on. */
async function pruneDeliveries(afterId: string, cutOff: Date) {
  const [chunk] = await db().$queryRaw<{ lastId: string | null; more: boolean }[]>`
    WITH chunk AS (SELECT id, "createdAt" FROM "Delivery" WHERE id > ${afterId}::bigint ORDER BY id LIMIT ${CHUNK}),
    deleted AS (
      DELETE FROM "Delivery" delivery WHERE id = ANY(ARRAY(SELECT id FROM chunk)) AND "settledAt" < ${cutOff} AND NOT ${isRecordOfFinding})
    SELECT MAX(id)::text AS "lastId", COUNT(*) = ${CHUNK} AND MIN("createdAt") < ${cutOff} AS more FROM chunk`;
  return chunk?.more ? chunk.lastId : null;
}

async function pruneHistory(cutOff: Date) {
  // Notices stay, as they are what keeps each from being told twice. So does whatever is still owed.
  await db().$executeRaw`
    DELETE FROM "Event" WHERE at < ${cutOff} AND "releaseId" IS NOT NULL
      AND NOT EXISTS (SELECT FROM "Delivery" WHERE "eventId" = "Event".id AND "dueAt" IS NOT NULL)
      AND NOT EXISTS (
        SELECT FROM "Delivery" WHERE "eventId" = "Event".id AND id = ANY(ARRAY(SELECT unnest("deliveryIds") FROM "Batch")))`;
  // One that found something stays with its release, as the notes do.
  await db().enrichment.deleteMany({ where: { state: "abandoned", tag: null, createdAt: { lt: cutOff } } });
  await db().mailboxMail.deleteMany({ where: { createdAt: { lt: cutOff } } });
  await db().deliveryCount.deleteMany({ where: { hour: { lt: cutOff } } });
  // Projects that were only ever previewed, or named by a finding.
  await db().project.deleteMany({
    where: {
      id: { notIn: (await siteSettings()).listedProjects },
      followedSince: null,
      OR: [{ checkedAt: null }, { checkedAt: { lt: ago(7 * DAY) } }],
      dependencies: { none: {} },
      subscriptions: { none: {} },
      events: { none: {} },
      topics: { none: {} },
    },
  });
}

/** Every hour, removes what has run out or is older than RETENTION_DAYS. The seen set stays. */
export const tidy: JobStep = async (job) => {
  const cutOff = ago(config().RETENTION_DAYS * DAY);
  const resumeAfter = await pruneDeliveries(z.string().catch("0").parse(job.cursor), cutOff);
  if (resumeAfter) return { dueAt: now(), cursor: resumeAfter };

  await forgetLapsed(cutOff);
  await forgetReaders(cutOff);
  await forgetOldReadings();
  await forgetExpired();
  await forgetDigestLinks();
  await forgetRemovedInstalls(cutOff);
  await forgetImportedRows();
  await releaseUnwatched();
  await forgetResolved();
  await forgetUnusedAdvisories();
  await forgetRepositoryFiles();
  await pruneHistory(cutOff);
  await db().import.deleteMany({ where: { finishedAt: { lt: ago(7 * DAY) } } });
  await db().provider.deleteMany({ where: { id: { startsWith: AMEND_LIMIT }, pausedUntil: { lt: now() } } });
  await db().provider.deleteMany({
    where: {
      id: { startsWith: HOST_BUDGET },
      OR: [{ pausedUntil: null }, { pausedUntil: { lt: ago(HOUR) } }],
    },
  });
  await db().throttle.deleteMany({ where: { fullAt: { lt: now() } } });
  await db().scanSpend.deleteMany({ where: { slice: { lt: ago(2 * HOUR) } } });
  return { dueAt: floorTo(fromNow(HOUR), HOUR), cursor: "0" };
};
