import type { Transaction } from "@/lib/platform/db";
import { announce } from "@/lib/scanning/announce";
import { groupBy } from "@/lib/utils/group-by";
import { queueForStacks } from "./audience";
import { owedToStacks } from "./owe-news";

/**
 * For dependencies that have just found their projects: owes what was published while they waited, which a
 * baseline or another follower's check has seen without them. The caller has locked those projects.
 */
export async function oweMissed(tx: Transaction, stackId: number, dependencyIds: number[]) {
  // `since` is rounded down, so within its second a release may have come first.
  const missed = await tx.$queryRaw<{ id: number }[]>`
    SELECT release.id FROM "Dependency" dependency JOIN "Release" release USING ("projectId")
    WHERE dependency.id = ANY(${dependencyIds}::int[]) AND heard AND NOT release.withdrawn
      AND "publishedAt" >= since + interval '1 second'`;
  if (missed.length === 0) return;
  const releases = await tx.release.findMany({
    where: { id: { in: missed.map(({ id }) => id) } },
    include: { project: true },
  });
  for (const own of groupBy(releases, ({ projectId }) => projectId).values()) {
    const { project } = own[0]!;
    const news = own.map((release) => ({
      kind: release.bare ? ("tagged" as const) : ("released" as const),
      subject: release.tag,
      at: release.publishedAt!,
      release: { ...release, notes: release.notes ?? undefined },
    }));
    const recorded = await tx.event.findMany({
      where: { releaseId: { in: own.map(({ id }) => id) }, episode: "" },
    });
    const known = news.flatMap((each) => {
      const event = recorded.find(({ kind, subject }) => kind === each.kind && subject === each.subject);
      return event ? { ...each, id: event.id } : [];
    });
    const owed = await owedToStacks(tx, project, known);
    await queueForStacks(
      tx,
      owed.filter((each) => each.stackId === stackId),
    );
    await announce(tx, project, news);
  }
}
