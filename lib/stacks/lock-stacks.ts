// Whoever ends what a stack's changes also touch takes these locks first, before any project or destination.
import { sql, type Sql, type Transaction } from "@/lib/platform/db";

export const lockStacks = (tx: Transaction, which: Sql) =>
  tx.$executeRaw`SELECT FROM "Stack" WHERE ${which} ORDER BY id FOR NO KEY UPDATE`;

/** With the workspaces themselves, so that no stack is added meanwhile. */
export async function lockStacksIn(tx: Transaction, workspaceIds: Sql) {
  await tx.$executeRaw`SELECT FROM "Workspace" WHERE id = ANY(${workspaceIds}) ORDER BY id FOR NO KEY UPDATE`;
  await lockStacks(tx, sql`"workspaceId" = ANY(${workspaceIds})`);
}

export const lockStacksAround = (tx: Transaction, destinationId: number) =>
  lockStacksIn(tx, sql`ARRAY(SELECT "workspaceId" FROM "Destination" WHERE id = ${destinationId})`);
