import { z } from "zod";
import { isValidRange } from "@/lib/versions";
import { patternProblem } from "./pattern";
import { namedRepository } from "./repository";

const COOLING = "Use a whole number of days, up to 90.";

const line = z
  .string()
  .trim()
  .max(200, { error: "Use at most 200 characters.", abort: true })
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, { error: "Use one line of plain text.", abort: true });

const pattern = line.superRefine((text, context) => {
  const problem = patternProblem(text);
  if (problem) context.addIssue(problem);
});

export const ruleFields = z
  .strictObject({
    bump: z
      .enum(["patch", "minor", "major"], "Choose patch, minor or major.")
      .describe("The least bump. A release whose bump is unknown always passes. Default: patch."),
    prereleases: z.boolean().describe("Betas and release candidates too."),
    streams: z.array(line).max(100).describe('The packages of a monorepo; "" is the main one. Default: all.'),
    range: line
      .refine((range) => range === "" || isValidRange(range), "Use a version range such as 18.x or >=2.1 <3.")
      .describe("A release line or version range, such as 18.x."),
    include: pattern.describe("Only tags that match this regular expression (RE2, any case)."),
    exclude: pattern.describe("No tags that match this regular expression (RE2, any case)."),
    tags: z
      .boolean()
      .describe("Tags with no release too. A repository with no releases is always followed by its tags."),
    rolling: z.boolean().describe("Rolling tags such as nightly or v4, each time they change."),
    coolingDays: z
      .int(COOLING)
      .min(0, COOLING)
      .max(90, COOLING)
      .describe(
        "Tell of a release only once it has stood for this many days without being withdrawn. Default: 0.",
      ),
    distTags: z
      .array(z.string().regex(/^[\w.@/+-]{1,100}$/, "Use dist-tags such as latest or next."))
      .max(20, "Use at most 20 dist-tags.")
      .describe(
        "npm: only versions that have, or later get, one of these dist-tags. Default: every version.",
      ),
    imageTags: z
      .array(z.string().regex(/^\w[\w.-]{0,127}$/, "Use image tags such as latest or 1.27-alpine."))
      .max(10, "Use at most 10 tags.")
      .describe("Images: only these tags, each time that their digest changes. Default: new versions."),
    repository: namedRepository.describe(
      "Packages: where this subscription's notes are, as owner/name or a link. Default: where the package says.",
    ),
  })
  .partial();

/** Which releases a subscription hears of. Every field may be left out. */
export const ruleSchema = ruleFields.transform(withoutDefaults);

export type Rule = z.output<typeof ruleSchema>;

/** The parts of a rule that can hold a release back. */
export type RuleFilter = Exclude<keyof Rule, "repository">;

/** The parts of a rule that only some sources have. The others pass over them. */
export const sourceOption = z.enum(["streams", "tags", "rolling", "imageTags", "distTags", "repository"]);

export type SourceOption = z.output<typeof sourceOption>;

const asSet = (items?: string[]) => (items?.length ? [...new Set(items)].sort() : undefined);

// Equal rules become equal JSON, so that a rule is judged once however many subscriptions have it.
export function withoutDefaults<
  Given extends { bump?: string; streams?: string[]; distTags?: string[]; imageTags?: string[] },
>(given: Given) {
  const rule = {
    ...given,
    bump: given.bump === "patch" ? undefined : given.bump,
    streams: asSet(given.streams),
    distTags: asSet(given.distTags),
    imageTags: asSet(given.imageTags),
  };
  return Object.fromEntries(Object.entries(rule).filter(([, value]) => value)) as Given;
}
