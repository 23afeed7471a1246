// An import is gathered in temporary tables, so that the real ones change in a few statements.
import type { Transaction } from "@/lib/platform/db";

/** Rows in one statement. Prisma keeps the values of its last hundred, so more would cost memory. */
export const PAGE = 1000;

/** One subscription by mail to a GitHub repository, as another system had it. */
export interface Incoming {
  email: string;
  key: string;
  name: string;
  /** The latest release that the other system knew. */
  tag: string | null;
  confirmed: boolean;
  /** The hashes of its links' tokens, in hex. */
  confirm: string;
  unsubscribe: string;
}

/** Makes the table `incoming`, and returns how many rows it has. */
export async function stageRows(tx: Transaction, pages: AsyncIterable<Incoming[]>) {
  await tx.$executeRaw`
    CREATE TEMPORARY TABLE incoming (
      position serial, email text, key text, name text, tag text, confirmed boolean, confirm bytea, unsubscribe bytea
    ) ON COMMIT DROP`;
  let count = 0;
  for await (const page of pages) {
    count += await tx.$executeRaw`
      INSERT INTO incoming (email, key, name, tag, confirmed, confirm, unsubscribe)
      SELECT email, key, name, tag, confirmed, decode(confirm, 'hex'), decode(unsubscribe, 'hex')
      FROM json_to_recordset(${JSON.stringify(page)}::json)
        AS given(email text, key text, name text, tag text, confirmed boolean, confirm text, unsubscribe text)`;
  }
  await tx.$executeRaw`ANALYZE incoming`;
  return count;
}

/** Finds or adds each repository's project, and locks it. The table `repository` says which is whose. */
export async function stageProjects(tx: Transaction) {
  // Only a repository with a confirmed subscriber was scanned, so that spelling has the latest tag.
  await tx.$executeRaw`
    CREATE TEMPORARY TABLE repository ON COMMIT DROP AS
    SELECT DISTINCT ON (key) key, name, tag, NULL::int AS "projectId" FROM incoming
    ORDER BY key, tag IS NULL, confirmed DESC, position`;
  // Links from an earlier import lead to the project even after it has been renamed.
  await tx.$executeRaw`
    UPDATE repository SET "projectId" = known."projectId" FROM (
      SELECT key, MIN("projectId") AS "projectId" FROM incoming
      JOIN "UnsubscribeToken" ON "tokenHash" = unsubscribe
      JOIN "Subscription" subscription ON subscription.id = "subscriptionId" GROUP BY key
    ) known WHERE known.key = repository.key`;
  const added = await tx.$executeRaw`
    INSERT INTO "Project" (source, key, name, url, "latestTag")
    SELECT 'github', key, name, 'https://github.com/' || name, tag FROM repository WHERE "projectId" IS NULL
    ON CONFLICT DO NOTHING`;
  await tx.$executeRaw`
    UPDATE repository SET "projectId" = project.id FROM "Project" project
    WHERE "projectId" IS NULL AND source = 'github' AND project.key = repository.key`;
  await tx.$executeRaw`ANALYZE repository`;
  await tx.$executeRaw`
    SELECT FROM "Project" WHERE id IN (SELECT "projectId" FROM repository) ORDER BY id FOR NO KEY UPDATE`;
  return added;
}
