// Conditions on a row named `dependency`.
import { ECOSYSTEMS } from "@/lib/osv/ecosystems";
import { sql, type Stack } from "@/lib/platform/db";

type Checks = Pick<Stack, "advisoriesCheckedAt" | "advisoriesUpTo" | "advisoriesMissed">;

/** An action on `v4` or `v4.1` runs whatever that tag has moved to. */
const WHOLE_VERSION = "^v?[0-9]+[.][0-9]+[.][0-9]+";

/** Whether OSV may be asked about it, and can answer. */
export const checkableSql = sql`(dependency."lookUp" <> 'private' AND dependency.version <> ''
  AND dependency.source = ANY(${Object.keys(ECOSYSTEMS)}::text[])
  AND (dependency.source <> 'github' OR dependency.version ~ ${WHOLE_VERSION}))`;

/** Whether the last check that was recorded had an answer for it. */
export const checkedSql = (stack: Checks) => sql`(${!!stack.advisoriesCheckedAt}::boolean
  AND dependency.id <= ${stack.advisoriesUpTo} AND dependency.id <> ALL(${stack.advisoriesMissed}::int[]) AND ${checkableSql})`;
