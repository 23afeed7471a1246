import { z } from "zod";
import { firstFitting, namePattern } from "./name-pattern";
import { ruleFields, withoutDefaults } from "./schema";

/** Which news of a stack's dependencies is heard. Advisories always are. */
export const stackRuleSchema = ruleFields
  .pick({ bump: true, prereleases: true, range: true, coolingDays: true })
  .extend({
    indirect: z.boolean().optional().describe("The releases of indirect dependencies too."),
    securityOnly: z
      .boolean()
      .optional()
      .describe("No releases, deprecations or changes of licence: only what bears on security."),
  })
  .transform(withoutDefaults);

export type StackRule = z.output<typeof stackRuleSchema>;

export const overridesSchema = z
  .array(z.strictObject({ pattern: namePattern, rule: stackRuleSchema }))
  .max(100, "Use at most 100 overrides.")
  .describe("The first whose pattern fits a dependency takes the place of the stack's rule.");

export type Override = z.output<typeof overridesSchema>[number];

/** Returns a function from a dependency to the rule that it is under. */
export function rulesOf(stack: { rule: unknown; overrides: unknown }) {
  const overrides = stack.overrides as Override[];
  const placeOf = firstFitting(overrides.map(({ pattern }) => pattern));
  return (dependency: { source: string; name: string }) =>
    overrides[placeOf(dependency)]?.rule ?? (stack.rule as StackRule);
}

export const hearsReleases = (rule: StackRule, { direct }: { direct: boolean }) =>
  !rule.securityOnly && (direct || !!rule.indirect);
