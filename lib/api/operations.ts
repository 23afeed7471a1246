import { z } from "zod";
import type { ErrorCode } from "@/lib/errors";
import { readingReport } from "@/lib/newsletters/archive/count-reading";
import { projectQuery, projectView } from "@/lib/projects/view-project";
import { emailAddress } from "@/lib/subscriptions/email-address";
import { repositorySubscription } from "@/lib/subscriptions/list-subscriptions";
import { repositoryRequest, subscriptionRequest } from "@/lib/subscriptions/subscribe";
import { tokenSchema } from "@/lib/subscriptions/tokens";
import { tickQuery, tickResult } from "@/lib/tick/tick";
import { messages } from "./messages";
import { servicePostOperations } from "./service-posts";
import { topicUserOperations } from "./topic-users";
import { dashboardCalls } from "./v1";
import { done } from "./v1/define";

export interface Operation {
  method: "get" | "post" | "put" | "patch" | "delete";
  path: string;
  tag: string;
  summary: string;
  description?: string;
  security?: "apiKey" | "cronSecret";
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  takesForm?: boolean;
  /** The body, or the reply, is a file of such a media type. */
  takesFile?: string[];
  givesFile?: string;
  givesText?: boolean;
  reply: z.ZodType;
  errors: ErrorCode[];
}

const says = (message: string) => z.object({ message: z.literal(message) });

const SUBSCRIBE_ERRORS: ErrorCode[] = [
  "invalid_input",
  "unauthorized",
  "repository_not_found",
  "too_large",
  "rate_limited",
  "upstream_unavailable",
];

const projectParams = z.object({
  source: z.string().meta({ example: "github" }),
  name: z.string().meta({ example: "facebook/react" }),
});

const byToken = {
  method: "get",
  tag: "Tag Whisperer",
  description:
    "A repeat succeeds. A request that prefers `text/html` changes nothing, and is sent to the page.",
  params: z.object({ token: tokenSchema }),
  errors: ["invalid_token", "token_not_found"],
} satisfies Partial<Operation>;

/** The HTTP API, described by the same schemas that validate it. */
export const operations: Operation[] = [
  ...dashboardCalls,
  ...topicUserOperations,
  ...servicePostOperations,
  {
    method: "post",
    path: "/api/archive/readings",
    tag: "Topics",
    summary: "Count a view of an archived post, or its read time",
    body: readingReport,
    reply: done,
    errors: ["invalid_input"],
  },
  {
    method: "post",
    path: "/api/v1/subscriptions",
    tag: "Subscriptions",
    summary: "Mail a confirmation link for a project and a rule",
    description: "For an address that is subscribed already, confirming changes the rule.",
    security: "apiKey",
    body: subscriptionRequest,
    reply: z.object({ email: z.string(), project: z.string() }),
    errors: [...SUBSCRIBE_ERRORS, "package_not_found", "address_refused", "registry_unavailable"],
  },
  {
    method: "get",
    path: "/api/v1/projects/{source}/{name}",
    tag: "Projects",
    summary: "A known project and its releases",
    params: projectParams,
    query: projectQuery,
    reply: projectView,
    errors: ["invalid_input", "not_found", "not_listed", "subscribing_off"],
  },
  {
    method: "get",
    path: "/feeds/projects/{source}/{name}",
    tag: "Feeds",
    summary: "A public project's Atom feed",
    description: "The query may hold a rule, as in `?bump=minor&prereleases=on`.",
    params: projectParams,
    givesFile: "application/atom+xml",
    reply: z.string(),
    errors: ["invalid_input", "not_found", "not_listed", "rate_limited", "upstream_unavailable"],
  },
  {
    method: "get",
    path: "/feeds/workspaces/{token}",
    tag: "Feeds",
    summary: "A workspace's Atom feed",
    params: z.object({ token: tokenSchema }),
    givesFile: "application/atom+xml",
    reply: z.string(),
    errors: ["not_found", "rate_limited"],
  },
  {
    method: "post",
    path: "/api/subscribe",
    tag: "Tag Whisperer",
    summary: "Subscribe an address to a repository's releases",
    description: "An unconfirmed subscription answers 409, and its confirmation is mailed again.",
    security: "apiKey",
    body: repositoryRequest,
    takesForm: true,
    reply: says(messages.subscribed),
    errors: [...SUBSCRIBE_ERRORS, "already_subscribed"],
  },
  {
    ...byToken,
    path: "/api/confirm/{token}",
    summary: "Confirm a subscription",
    reply: says(messages.confirmed),
  },
  {
    ...byToken,
    path: "/api/unsubscribe/{token}",
    summary: "End a subscription",
    reply: says(messages.unsubscribed),
  },
  {
    method: "get",
    path: "/api/subscriptions",
    tag: "Tag Whisperer",
    summary: "The repositories that an address follows, unconfirmed ones too",
    security: "apiKey",
    query: z.object({ email: emailAddress }),
    reply: z.array(repositorySubscription),
    errors: ["invalid_email", "unauthorized"],
  },
  {
    method: "get",
    path: "/health",
    tag: "Operations",
    summary: "Whether the process is serving",
    reply: z.object({ status: z.literal("ok") }),
    errors: [],
  },
  {
    method: "get",
    path: "/ready",
    tag: "Operations",
    summary: "Whether the database answers too",
    description: "503 when it does not, or while the process is shutting down.",
    reply: z.object({ status: z.literal("ok") }),
    errors: [],
  },
  {
    method: "post",
    path: "/api/webhooks/resend",
    tag: "Operations",
    summary: "Record a delivery, a bounce or a complaint",
    description: "For Resend's webhooks, signed with `RESEND_WEBHOOK_SECRET`.",
    reply: done,
    errors: ["bad_signature", "too_early", "too_large"],
  },
  {
    method: "post",
    path: "/api/cron/tick",
    tag: "Operations",
    summary: "Do what is due: scan, then send",
    description: "GET does the same. QStash's signature serves in place of the secret.",
    security: "cronSecret",
    query: tickQuery,
    reply: tickResult,
    errors: ["invalid_input", "bad_signature"],
  },
  {
    method: "post",
    path: "/api/webhooks/github",
    tag: "Operations",
    summary: "Have a repository checked at once",
    description: "For GitHub's webhooks, signed in `X-Hub-Signature-256` with `GITHUB_WEBHOOK_SECRET`.",
    reply: done,
    errors: ["invalid_input", "bad_signature", "too_large"],
  },
  {
    method: "post",
    path: "/discord/register-commands",
    tag: "Operations",
    summary: "Register the Discord bot's commands",
    description:
      "`DISCORD_REGISTER_COMMANDS_SECRET` in `X-PatchPulse-Secret` serves in place of the operator's key.",
    security: "apiKey",
    reply: z.object({ ok: z.literal(true), commands: z.array(z.string()) }),
    errors: ["bad_signature", "not_found", "upstream_unavailable"],
  },
];
