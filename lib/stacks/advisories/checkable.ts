import { ECOSYSTEMS } from "@/lib/osv/ecosystems";
import { sql, type Dependency, type Stack } from "@/lib/platform/db";

type Checks = Pick<Stack, "advisoriesCheckedAt" | "advisoriesUpTo" | "advisoriesMissed">;
type Checkable = Pick<Dependency, "source" | "version" | "lookUp">;

/** An action on `v4` or `v4.1` runs whatever that tag has moved to. */
const WHOLE_VERSION = "^v?[0-9]+[.][0-9]+[.][0-9]+";

/** Whether OSV may be asked about it, and can answer. */
export const isCheckable = ({ source, version, lookUp }: Checkable) =>
  lookUp !== "private" &&
  version !== "" &&
  source in ECOSYSTEMS &&
  (source !== "github" || new RegExp(WHOLE_VERSION).test(version));

/** The same, of a row named `dependency`. */
export const checkableSql = sql`(dependency."lookUp" <> 'private' AND dependency.version <> ''
  AND dependency.source = ANY(${Object.keys(ECOSYSTEMS)}::text[])
  AND (dependency.source <> 'github' OR dependency.version ~ ${WHOLE_VERSION}))`;

/** Only of these may a page say that they have no advisories. */
export const isChecked = (stack: Checks, dependency: Checkable & Pick<Dependency, "id">) =>
  !!stack.advisoriesCheckedAt &&
  dependency.id <= stack.advisoriesUpTo &&
  !stack.advisoriesMissed.includes(dependency.id) &&
  isCheckable(dependency);

/** The same, of a row named `dependency`. */
export const checkedSql = (stack: Checks) => sql`(${!!stack.advisoriesCheckedAt}::boolean
  AND dependency.id <= ${stack.advisoriesUpTo} AND dependency.id <> ALL(${stack.advisoriesMissed}::int[]) AND ${checkableSql})`;
