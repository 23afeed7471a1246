import { z } from "zod";
import { requireApiAccess, requireOperatorKey, type Actor } from "@/lib/accounts/actor";
import { paceSchema } from "@/lib/calendar/pace-schema";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { nextUseAt } from "@/lib/platform/throttle";
import { oneProjectName, projectName, repositoryName } from "@/lib/projects/project-name";
import { ruleSchema } from "@/lib/rules/schema";
import { requirePublicProject } from "@/lib/site/public-subscribing";
import { emailAddress } from "./email-address";
import { requestConfirmation, UNANSWERED_MAILS } from "./request-confirmation";

const NOT_AN_OBJECT = "Send a JSON object or a form.";

export const subscriptionRequest = z
  .object(
    {
      project: projectName.describe("`source:name`, or a link to the project."),
      email: emailAddress,
      rule: ruleSchema.optional(),
      pace: paceSchema
        .optional()
        .describe("For all that the address follows, once confirmed. Left out, its pace stays."),
    },
    NOT_AN_OBJECT,
  )
  .meta({ example: { project: "github:facebook/react", email: "you@example.com", rule: { bump: "minor" } } });

const formRequest = subscriptionRequest
  .extend({ project: oneProjectName })
  // Or a stranger could choose the words that are mailed under a package's name.
  .refine(({ rule }) => !rule?.repository, {
    path: ["rule", "repository"],
    error: "Sign in to name a repository.",
  });

export const repositoryRequest = z.object(
  {
    email: emailAddress,
    repo: repositoryName.meta({ description: "owner/repo", example: "facebook/react" }),
  },
  NOT_AN_OBJECT,
);

const throttled = () => new AppError("rate_limited", { retryAt: nextUseAt(UNANSWERED_MAILS) });

/** The public form. It answers alike whatever is known of the address. */
export async function subscribeOnPage(actor: Actor, input: unknown, browser: string) {
  const request = validate(formRequest, input);
  await requirePublicProject(actor, request.project);
  const { project } = await requestConfirmation(actor, { ...request, browser, evenIfActive: true });
  return { email: request.email, project: project.name, source: project.source };
}

export async function subscribeByApi(actor: Actor, input: unknown) {
  requireOperatorKey(actor);
  const request = validate(subscriptionRequest, input);
  const { project, mailed } = await requestConfirmation(actor, { ...request, evenIfActive: true });
  if (!mailed) throw throttled();
  return { email: request.email, project: `${project.source}:${project.name}` };
}

/** Tag Whisperer's call, which says when a subscription exists. */
export async function subscribeToRepository(actor: Actor, input: unknown) {
  requireApiAccess(actor);
  const { email, repo } = validate(repositoryRequest, input);
  await requirePublicProject(actor, repo);
  const { existed, mailed } = await requestConfirmation(actor, { email, project: repo, evenIfActive: false });
  if (existed) throw new AppError("already_subscribed");
  if (!mailed) throw throttled();
}
