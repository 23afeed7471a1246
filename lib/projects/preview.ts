import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { validate } from "@/lib/errors/validate";
import { coolingEnd } from "@/lib/pace/plan";
import { DAY, msSince } from "@/lib/platform/clock";
import type { Project } from "@/lib/platform/db";
import { heldBy, wantedDistTags } from "@/lib/rules/held-by";
import { ruleSchema, sourceOption, type Rule } from "@/lib/rules/schema";
import { requirePublicProject } from "@/lib/site/public-subscribing";
import { ruledProject, shownName, sourceOf } from "@/lib/sources";
import { lookUpProject } from "./look-up-project";
import { oneProjectName } from "./project-name";
import { loadHistory, projectView, releaseView, viewOf, type ReleaseView } from "./view-project";

const YEAR = 365 * DAY;
/** A first read goes this many releases back, so a longer list may be only the end of the history. */
const FIRST_READ = 100;
/** Releases this close together are usually found by one check, and share a mail. */
const SAME_MAIL_WITHIN = 60_000;

const previewRequest = z.object({ project: oneProjectName, rule: ruleSchema.default({}) });

export const previewView = projectView.extend({
  releases: z.array(
    releaseView.extend({
      heldBy: z.string().nullable().describe("The part of the rule that holds it back."),
      coolsUntil: z.iso
        .datetime()
        .nullable()
        .describe("While it has not stood for as long as the rule asks."),
    }),
  ),
  streams: z.array(z.string()),
  ruleOptions: z
    .array(sourceOption)
    .describe("Which of the parts of a rule that only some sources have apply."),
  estimate: z.object({ mails: z.int(), days: z.int() }).nullable(),
});

/** How many mails a rule would have sent. Null when the history has no dates to tell by. */
function estimate(project: Project, history: ReleaseView[], rule: Rule) {
  const dated = history.filter((release) => release.publishedAt);
  const ageOf = (release: ReleaseView) => msSince(new Date(release.publishedAt!));
  const ruled = ruledProject(project);
  // Nothing records where a dist-tag has been.
  if (dated.length === 0 || wantedDistTags(rule, ruled)) return null;
  const isPartial =
    sourceOf(project).holds === "repository" &&
    (dated.length >= FIRST_READ || (!project.hasReleases && dated.length < history.length));
  const span = isPartial ? Math.min(YEAR, ageOf(dated.at(-1)!)) : YEAR;
  const ages = dated
    .filter(
      (release) =>
        ageOf(release) <= span + SAME_MAIL_WITHIN &&
        !heldBy(rule, ruled, release) &&
        !stillCooling(release, rule),
    )
    .map(ageOf);
  const mails = ages.filter((age, index) => index === 0 || age - ages[index - 1]! > SAME_MAIL_WITHIN).length;
  return { mails, days: Math.max(1, Math.round(span / DAY)) };
}

function stillCooling({ publishedAt }: ReleaseView, { coolingDays }: Rule) {
  const end = coolingEnd(publishedAt ? new Date(publishedAt) : null, coolingDays);
  return end && msSince(end) < 0 ? end.toISOString() : null;
}

/** A project's recent releases, and what a rule would have made of them. */
export async function previewRule(project: Project, rule: Rule, limit: number) {
  const history = await loadHistory(project);
  const view = viewOf(project, history, limit);
  const ruled = ruledProject(project);
  const shown = rule.tags || rule.rolling ? history.slice(0, limit) : view.releases;
  return {
    ...view,
    name: shownName(project),
    releases: shown.map((release) => ({
      ...release,
      heldBy: heldBy(rule, ruled, release),
      coolsUntil: stillCooling(release, rule),
    })),
    /** The one that released last comes first. */
    streams: [
      ...new Set(
        history
          .filter((release) => !release.rolling && !(release.bare && project.hasReleases))
          .map(({ stream }) => stream),
      ),
    ],
    ruleOptions: ruled.ruleOptions,
    estimate: estimate(project, history, rule),
  };
}

export type Preview = Awaited<ReturnType<typeof previewRule>>;

/** What the public page shows before anyone commits. */
export async function previewProject(actor: Actor, input: unknown, limit = 6) {
  const { project, rule } = validate(previewRequest, input);
  await requirePublicProject(actor, project);
  return previewRule(await lookUpProject(actor, project), rule, limit);
}
