// A channel has three queues. Before PostgreSQL 18, a query that does not name them reads all that waits for later.
import { sql } from "@/lib/platform/db";

/** The most pressing first: what someone is waiting for, alerts, then posts. */
export const QUEUES = sql`(VALUES (true, false), (false, false), (false, true)) queue(urgent, yields)`;

/** True of every delivery. */
export const IN_ANY_QUEUE = sql`urgent = ANY('{t,f}') AND yields = ANY('{t,f}')`;
