import { wakeJobs } from "@/lib/jobs/job";
import { sql, type Prisma, type Transaction } from "@/lib/platform/db";

/** Changes enrichments that are still pending, and wakes the chat messages that show them. */
export async function recordProgress(
  tx: Transaction,
  where: Prisma.EnrichmentWhereInput,
  data: Prisma.EnrichmentUpdateManyMutationInput,
) {
  const changed = await tx.enrichment.updateManyAndReturn({
    where: { ...where, state: "pending" },
    data,
    select: { id: true },
  });
  const ids = changed.map(({ id }) => String(id));
  if (ids.length) await wakeJobs(tx, sql`kind = 'amend' AND cursor->'enrichmentIds' @> ANY(${ids}::jsonb[])`);
}
