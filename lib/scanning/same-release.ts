// A package's version and its repository's tag for it are one release, and a destination hears of it once.
import { cancelledFor } from "@/lib/delivery/transitions";
import { now } from "@/lib/platform/clock";
import { sql, takeTurns, type Project, type Transaction } from "@/lib/platform/db";
import { sourceOf } from "@/lib/sources";
import { subscriptionsTo } from "@/lib/stacks/news/audience";
import { findTag } from "@/lib/versions";
import { queueTwins, TOLD_THROUGH, type Pair } from "./await-twins";
import { deliveryKey } from "./delivery-key";
import { repositoryKey } from "./repository";

/** One of this project's tags, and the same release in another project. */
interface Twin {
  tag: string;
  other: Project;
  otherTag: string;
}

/** Whoever gets it second sees what the first has committed. */
const lockRepository = (tx: Transaction, name: string) => takeTurns(tx, `repository:${name}`);

async function tagsOf(tx: Transaction, repository: Project) {
  const rows = await tx.$queryRaw<
    { tag: string }[]
  >`SELECT tag FROM "Release" WHERE "projectId" = ${repository.id}`;
  return rows.map(({ tag }) => tag);
}

async function twinsOfPackage(tx: Transaction, pkg: Project, versions: string[]): Promise<Twin[]> {
  if (!pkg.repository) return [];
  await lockRepository(tx, pkg.repository);
  const [source = "", ...key] = pkg.repository.split(":");
  const other =
    (await tx.project.findUnique({ where: { source_key: { source, key: key.join(":") } } })) ??
    (await tx.formerName.findUnique({ where: { repository: pkg.repository } }).project());
  if (!other) return [];
  const tags = await tagsOf(tx, other);
  return versions.flatMap((tag) => {
    const otherTag = findTag(other.name, pkg, tag, tags);
    return otherTag ? { tag, other, otherTag } : [];
  });
}

async function twinsOfRepository(tx: Transaction, repository: Project, news: string[]): Promise<Twin[]> {
  const former = await tx.formerName.findMany({ where: { projectId: repository.id } });
  const names = [repositoryKey(repository), ...former.map((name) => name.repository)];
  for (const name of names.toSorted()) await lockRepository(tx, name);
  // Whatever its spelling, a tag has the version's numbers in it.
  const similar = await tx.$queryRaw<(Project & { version: string; tag: string })[]>`
    SELECT DISTINCT ON (project.id, subject, tag) project.*, subject AS version, tag
    FROM "Project" project JOIN "Event" ON "projectId" = project.id AND kind = 'released'
    JOIN unnest(${news}::text[]) tag ON strpos(tag, rtrim(substring(subject FROM '[0-9][0-9.]*'), '.0')) > 0
    WHERE repository = ANY(${names}::text[])`;
  const candidates = similar.filter((each) => findTag(repository.name, each, each.version, [each.tag]));
  const tags = candidates.length ? await tagsOf(tx, repository) : [];
  return candidates.flatMap(({ version, tag, ...other }) =>
    findTag(repository.name, other, version, tags) === tag ? { tag, other, otherTag: version } : [],
  );
}

const keyOf = (project: Project, subject: string) =>
  deliveryKey(project, { kind: "released", subject, release: {} });

/**
 * Cancels the deliveries just made for these events whose destinations have had the same news. Returns how many.
 * Where that news is still cooling off, or waits for a stack's digest, and this would go sooner, it is the other that is cancelled.
 */
export async function cancelRepeats(
  tx: Transaction,
  project: Project,
  events: { id: number; tag: string }[],
) {
  if (events.length === 0) return 0;
  const find = sourceOf(project).holds === "package" ? twinsOfPackage : twinsOfRepository;
  const twins = await find(tx, project, [...new Set(events.map(({ tag }) => tag))]);
  if (twins.length === 0) return 0;
  const given = twins.map(({ tag, other, otherTag }) => ({
    key: keyOf(project, tag),
    otherKey: keyOf(other, otherTag),
    reason: `${TOLD_THROUGH} ${other.name} ${otherTag} on ${sourceOf(other).title}.`,
    otherReason: `${TOLD_THROUGH} ${project.name} ${tag} on ${sourceOf(project).title}.`,
  }));
  const cancelled = await tx.$queryRaw<(Pair & { isOpen: boolean })[]>`
    UPDATE "Delivery" SET ${cancelledFor(sql`loser.reason`)} FROM (
    SELECT CASE WHEN overtaken THEN told.id ELSE repeat.id END AS id, CASE WHEN overtaken THEN twin."otherReason" ELSE twin.reason END AS reason,
      CASE WHEN overtaken THEN repeat.id ELSE told.id END AS kept, told."settledAt" IS NULL AS "isOpen"
    FROM jsonb_to_recordset(${JSON.stringify(given)}::jsonb) AS twin(key text, "otherKey" text, reason text, "otherReason" text),
      ${subscriptionsTo(project.id)} subscription, "Delivery" told, "Delivery" repeat,
      LATERAL (SELECT told.status = 'queued' AND (told."coolsUntil" > GREATEST(repeat."coolsUntil", ${now()})
        OR told."plannedAt" > GREATEST(repeat."plannedAt", ${now()})) AS overtaken) race
    WHERE repeat."subscriptionId" = subscription.id AND told."destinationId" = subscription."destinationId" AND told.key = twin."otherKey"
      AND told.status NOT IN ('cancelled', 'failed')
      AND repeat."destinationId" = subscription."destinationId" AND repeat.key = twin.key
      AND repeat."eventId" = ANY(${events.map(({ id }) => id)}::int[])
    ) loser WHERE "Delivery".id = loser.id AND status = 'queued'
    RETURNING loser.kept::text, loser.id::text AS repeat, "isOpen"`;
  const open = cancelled.filter(({ isOpen }) => isOpen);
  if (open.length) await queueTwins(tx, open);
  return cancelled.length;
}
