import { showName, showTag } from "@/emails/one-line";
import type { Line, Span } from "@/lib/channels/message";
import { isAppError } from "@/lib/errors";
import { MINUTE, msUntil } from "@/lib/platform/clock";
import type { Rule } from "@/lib/rules/schema";
import { VERBS } from "./parse";

type Verb = keyof typeof VERBS;

export const THRESHOLD_WORDS = {
  patch: "every release",
  minor: "minor and major releases",
  major: "major releases only",
};
const THRESHOLD_MARKS = { patch: "", minor: " [minor+]", major: " [major only]" };

export const markOf = ({ bump = "patch" }: Rule) => THRESHOLD_MARKS[bump];

export const linkTo = ({ name, title, url }: { name: string; title?: string | null; url: string }): Span => ({
  link: showName(title ?? name),
  url,
});

export const versionOf = (tag: string | null, url?: string | null): Line =>
  tag ? [" ", url ? { link: showTag(tag), url } : showTag(tag)] : [];

const formOf = (verb: Verb): Span => ({ code: `/npm${verb} ${VERBS[verb].takes}`.trim() });

export const usage = (verb: Verb): Line => ["Usage: ", formOf(verb)];

export const HELP: Line[] = [
  ...(Object.keys(VERBS) as Verb[]).map((verb) => [formOf(verb), ` ${VERBS[verb].does}.`]),
  ["For example: ", { code: "/npmtrack react @types/node #releases minor" }],
  ["A bare name is npm's. Others go by source or link: ", { code: "github:vercel/next.js" }],
];

/** What went wrong, if it is for the caller to know. Anything else is thrown on. */
export function problemIn(error: unknown) {
  if (!isAppError(error)) throw error;
  const { details, retryAt } = error.extra;
  if (!retryAt) return details?.[0]?.message ?? error.message;
  return `Too many requests for now. Try again in ${Math.max(1, Math.ceil(msUntil(retryAt) / MINUTE))} min.`;
}
