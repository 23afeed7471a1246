import { floorTo, HOUR, now } from "@/lib/platform/clock";
import { sql, type Sql } from "@/lib/platform/db";

/**
 * Adds rows of a post's id, an outcome and a change to that post's figures.
 * It goes in the statement that changes the ledger, so that the two always agree.
 */
export const countOutcomes = (changes: Sql) => sql`
  INSERT INTO "PostCount" AS counted ("postId", hour, outcome, count)
  SELECT post, ${floorTo(now(), HOUR)}::timestamp, outcome, SUM(change) FROM (${changes}) changes(post, outcome, change)
  WHERE post IS NOT NULL GROUP BY post, outcome ORDER BY post, outcome
  ON CONFLICT ("postId", hour, outcome) DO UPDATE SET count = counted.count + excluded.count`;
