import { sql, type Project, type Transaction } from "@/lib/platform/db";

/** Null, which is passed over, is that of a subscription to a stack or of a dependency that was not found. */
export type ProjectIds = (number | null)[];

type Which = { id: number } | { source: string; key: string } | { source: string; upstreamId: string };

/** The row, held until the transaction ends. Checks and changes of followers take turns on it. */
export async function lockProject(tx: Transaction, which: Which): Promise<Project | null> {
  const where =
    "id" in which
      ? sql`id = ${which.id}`
      : sql`source = ${which.source} AND ${"key" in which ? sql`key = ${which.key}` : sql`"upstreamId" = ${which.upstreamId}`}`;
  const [project] = await tx.$queryRaw<Project[]>`SELECT * FROM "Project" WHERE ${where} FOR NO KEY UPDATE`;
  return project ?? null;
}

/** Many at once. Everyone takes them in order of id, so that no two wait for each other. */
export const lockProjects = (tx: Transaction, ids: ProjectIds) =>
  tx.$executeRaw`SELECT FROM "Project" WHERE id = ANY(${ids}::int[]) ORDER BY id FOR NO KEY UPDATE`;
