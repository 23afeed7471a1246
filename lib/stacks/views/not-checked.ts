import { z } from "zod";
import { ECOSYSTEMS } from "@/lib/osv/ecosystems";
import { sql, type Stack } from "@/lib/platform/db";
import { checkableSql, checkedSql } from "../advisories/checkable";

export const notCheckedSchema = z
  .enum(["private", "notCovered", "noVersion", "unavailable", "waiting"])
  .describe(
    "Its name is private, OSV does not cover its source, it has no exact version, OSV gave no answer, or its turn has not come.",
  );

export type NotChecked = z.output<typeof notCheckedSchema>;

/** The check before it cannot vouch for what has been published since. */
const failedWhole = (stack: Stack) => !!stack.advisoriesError && stack.advisoriesMissed.length === 0;

/** Of a row named `dependency`. Null where it has been checked. */
export const whyNotChecked = (stack: Stack) => sql`CASE
  WHEN dependency."lookUp" = 'private' THEN 'private'
  WHEN dependency.source <> ALL(${Object.keys(ECOSYSTEMS)}::text[]) THEN 'notCovered'
  WHEN NOT ${checkableSql} THEN 'noVersion'
  WHEN ${failedWhole(stack)}::boolean OR dependency.id = ANY(${stack.advisoriesMissed}::int[]) THEN 'unavailable'
  WHEN NOT ${checkedSql(stack)} THEN 'waiting' END`;
