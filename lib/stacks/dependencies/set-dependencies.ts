import { wakeOrQueueJob } from "@/lib/jobs/job";
import { floorTo, now, SECOND } from "@/lib/platform/clock";
import type { Dependency, Stack, Transaction } from "@/lib/platform/db";
import { updateFollowing } from "@/lib/projects/following";
import { lockProjects } from "@/lib/projects/lock-project";
import { firstFitting } from "@/lib/rules/name-pattern";
import { hearsReleases, rulesOf } from "@/lib/rules/stack-rule";
import { isFloating } from "./distance";
import { resolveFindings } from "../findings/record-findings";
import { identityOf, packageOf } from "./identity";
import { refuseIfFull } from "./refuse-if-full";

/** A dependency as a stack's files give it. */
export type Listed = Pick<Dependency, "source" | "key" | "name" | "version" | "range" | "direct">;
type Stored = Listed & Pick<Dependency, "id" | "heard" | "lookUp" | "projectId"> & { since: string };
type Added = Listed & Record<string, unknown>;

export async function loadDependencies(tx: Transaction, stackId: number): Promise<Stored[]> {
  // As text, since Prisma would walk every value.
  const [row] = await tx.$queryRaw<{ rows: string | null }[]>`
    SELECT json_agg(stored)::text AS rows FROM (
      SELECT id, source, key, name, version, range, direct, heard, "lookUp", "projectId", since FROM "Dependency" WHERE "stackId" = ${stackId}
    ) stored`;
  return JSON.parse(row?.rows ?? "[]");
}

/** Those of a package that is gone or private, and advisories of versions that are no longer run. Look-ups settle the rest. */
async function resolveOutdated(tx: Transaction, stackId: number) {
  const outdated = await tx.$queryRaw<{ id: number }[]>`
    SELECT id FROM "Finding" finding WHERE "stackId" = ${stackId} AND "resolvedAt" IS NULL AND NOT EXISTS (
      SELECT FROM "Dependency" WHERE ("stackId", source, key) = (finding."stackId", finding.source, finding.key) AND "lookUp" <> 'private'
        AND (version = ANY(finding.versions) OR kind IN ('licence', 'installScript', 'provenance')) OFFSET 0)`;
  await resolveFindings(
    tx,
    outdated.map(({ id }) => id),
  );
}

/** Makes a locked stack's dependencies these, under its present settings. Without a list, they are judged again. */
export async function setDependencies(tx: Transaction, stack: Stack, given?: Listed[]) {
  const stored = await loadDependencies(tx, stack.id);
  const [ruleOf, scopeOf] = [rulesOf(stack), firstFitting(stack.privateScopes)];
  const unlisted = new Map(stored.map((row) => [identityOf(row), row]));
  const packages = new Map(
    stored.filter(({ lookUp }) => lookUp !== "private").map((row) => [packageOf(row), row]),
  );
  const joinedAt = floorTo(now(), SECOND);

  const [added, changed, removed] = [[] as Added[], [] as Stored[], [] as Stored[]];
  const touched = new Set<string>();
  for (const { source, key, name, version, range, direct } of given ?? stored) {
    const listed = { source, key, name, version, range, direct };
    const isPrivate = scopeOf(listed) >= 0;
    const heard = !isPrivate && hearsReleases(ruleOf(listed), listed);
    const was = unlisted.get(identityOf(listed));
    if (was && (was.lookUp === "private") === isPrivate) {
      unlisted.delete(identityOf(listed));
      if (was.heard !== heard || was.direct !== direct || was.range !== range)
        changed.push({ ...was, ...listed, heard });
      continue;
    }
    // Another version of a package goes on from where that stood, so that nothing is missed in between.
    const sibling = isPrivate ? undefined : packages.get(packageOf(listed));
    added.push({
      ...listed,
      since: sibling?.since ?? joinedAt,
      projectId: sibling?.projectId,
      heard,
      floating: isFloating(listed, version),
      lookUp: isPrivate ? "private" : "waiting",
    });
    touched.add(packageOf(listed));
  }
  removed.push(...unlisted.values());
  for (const row of [...removed, ...changed]) touched.add(packageOf(row));
  await refuseIfFull(tx, stack, added, removed);

  // A sync is also the time to ask again for what was not found.
  const again = stored.filter(
    (row) => row.lookUp !== "private" && (touched.has(packageOf(row)) || (given && !row.projectId)),
  );
  const projectIds = again.map(({ projectId }) => projectId);
  await lockProjects(tx, projectIds);
  await tx.$executeRaw`DELETE FROM "Dependency" WHERE id = ANY(${removed.map(({ id }) => id)}::int[])`;
  await tx.$executeRaw`UPDATE "Dependency" SET "lookUp" = 'waiting' WHERE id = ANY(${again.map(({ id }) => id)}::int[]) AND "lookUp" <> 'waiting'`;
  await tx.$executeRaw`
    UPDATE "Dependency" dependency SET heard = given.heard, direct = given.direct, range = given.range
    FROM json_populate_recordset(NULL::"Dependency", ${JSON.stringify(changed)}::json) given WHERE dependency.id = given.id`;
  await tx.$executeRaw`
    INSERT INTO "Dependency" ("stackId", source, key, name, version, range, direct, floating, heard, since, "lookUp", "projectId")
    SELECT ${stack.id}, source, key, name, version, range, direct, floating, heard, since, "lookUp", "projectId"
    FROM json_populate_recordset(NULL::"Dependency", ${JSON.stringify(added)}::json)`;
  await updateFollowing(tx, projectIds);

  if (removed.length) await resolveOutdated(tx, stack.id);
  const job = { key: String(stack.id), cursor: {} };
  if (added.length || again.length) await wakeOrQueueJob(tx, { kind: "stackLookUp", ...job });
  if (touched.size) await wakeOrQueueJob(tx, { kind: "advisories", ...job });
  return { added: added.length, removed: removed.length, total: (given ?? stored).length };
}
