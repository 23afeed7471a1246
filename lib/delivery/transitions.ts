// What to SET on a `delivery` to take it out of the queue, or to put it back.
import { now } from "@/lib/platform/clock";
import { sql, type Sql } from "@/lib/platform/db";

/** The first time at which it may go: not before its destination's provider asked. */
export const dueFrom = (time: Sql) =>
  sql`GREATEST(${now()}, ${time}, (SELECT "heldUntil" FROM "Destination" WHERE id = delivery."destinationId"))`;

export const cancelledFor = (reason: string | Sql) =>
  sql`status = 'cancelled', "dueAt" = NULL, "lastError" = ${reason}, "settledAt" = ${now()}`;

export const queuedAgain = () =>
  sql`status = 'queued', "dueAt" = ${dueFrom(sql`delivery."plannedAt"`)}, "lastError" = NULL, "settledAt" = NULL`;
