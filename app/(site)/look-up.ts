import { currentDemo } from "@/app/demo";
import type { FormErrors, LookUp } from "@/components/subscribe/form-values";
import type { Actor } from "@/lib/accounts/actor";
import { toAppError } from "@/lib/api/handle";
import type { AppError } from "@/lib/errors";
import { MINUTE, msUntil } from "@/lib/platform/clock";
import { previewProject } from "@/lib/projects/preview";

export const TIMELINE_LENGTH = 50;

/** A preview for the subscribe form, or what to say beside its fields instead. */
export const lookUp = (actor: Actor, input: unknown): Promise<LookUp> =>
  previewProject(actor, input, TIMELINE_LENGTH).then(
    (preview) => ({ preview, errors: {} }),
    (error: unknown) => ({ errors: formErrors(error) }),
  );

export function formErrors(thrown: unknown): FormErrors {
  const error = toAppError(thrown);
  const { details } = error.extra;
  if (!details) return { project: explain(error) };
  return Object.fromEntries(details.map(({ field, message }) => [field.split(".")[1] ?? field, message]));
}

function explain({ code, message, extra: { retryAt } }: AppError) {
  switch (code) {
    case "repository_not_found":
    case "package_not_found":
      return currentDemo()
        ? "Not found. The demo knows only its sample projects."
        : `${message}. Check the spelling, and that it is public.`;
    case "subscribing_off":
      return "This site takes no subscriptions without an account. Sign in to follow a project.";
    case "not_listed":
      return "Without an account, only the projects listed here can be followed.";
    case "rate_limited": {
      const minutes = retryAt ? Math.ceil(msUntil(retryAt) / MINUTE) : 1;
      return `Too many requests just now. Try again in ${minutes > 1 ? `${minutes} minutes` : "a minute"}.`;
    }
    case "needs_account":
    case "address_refused":
    case "upstream_unavailable":
    case "registry_unavailable":
      return message;
    default:
      return "Something went wrong on our side. Try again in a moment.";
  }
}
