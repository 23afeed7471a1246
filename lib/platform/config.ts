import { isIP } from "node:net";
import path from "node:path";
import proxyAddr from "proxy-addr";
import { z } from "zod";
import { HOUR, MINUTE, SECOND } from "./clock";
import { singleton } from "./singleton";

/** A fault in the installation, whose one-line message names the cause and the mend. */
export class SetupError extends Error {
  override name = "SetupError";
}

const integer = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.coerce.number({ error }).int(error).min(min, error).max(max, error);
};
const url = (protocol: RegExp, example: string) =>
  z.url({ protocol, error: `must be a URL such as ${example}` });
const httpUrl = (example: string) => url(/^https?$/, example).transform((value) => value.replace(/\/+$/, ""));
const list = z.string().transform((value) => value.split(/[\s,]+/).filter(Boolean));
const flag = z.stringbool({ error: "must be true or false" }).default(false);
const text = z.string().optional();

const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR };
const duration = z
  .string()
  .regex(/^[1-9]\d{0,5} ?(s|sec|seconds?|m|min|minutes?|h|hours?)?$/, "must be a time such as 90s, 2m or 1h")
  .transform((value) => parseInt(value) * UNITS[/[smh]/.exec(value)?.[0] ?? "s"]!);

const proxies = list.transform((ranges, context) => {
  try {
    return proxyAddr.compile(ranges);
  } catch {
    context.addIssue("must list IP addresses or ranges, such as 127.0.0.1,10.0.0.0/8");
    return z.NEVER;
  }
});

/** Every setting. docs/configuration.md explains them. */
export const settings = z.object({
  PORT: integer(1, 65535).default(3000),
  GRPC_PORT: integer(0, 65535).optional(),
  WORKER_PORT: integer(1, 65535).optional(),
  HOST: text,
  BASE_URL: httpUrl("https://releases.example.com")
    .refine((value) => /^https?:\/\/[^/?#@]+$/i.test(value), "must be a site's root, with no path or query")
    .optional(),
  TRUSTED_PROXIES: proxies.prefault(""),
  ALLOWED_PRIVATE_HOSTS: list.transform((hosts) => hosts.map((host) => host.toLowerCase())).prefault(""),
  DATA_DIR: z.string().default(".data"),
  DATABASE_URL: url(/^postgres(ql)?$/, "postgresql://user:password@host:5432/shipbell").optional(),

  AUTH_SECRET: z
    .string()
    .min(16, "must be at least 16 characters; `openssl rand -hex 32` makes one")
    .optional(),
  API_KEY: text,
  ADMIN_EMAILS: list.transform((emails) => emails.map((email) => email.toLowerCase())).prefault(""),
  AUTH_GITHUB_ID: text,
  AUTH_GITHUB_SECRET: text,
  AUTH_OIDC_ISSUER: url(/^https?$/, "https://accounts.example.com").optional(),
  AUTH_OIDC_ID: text,
  AUTH_OIDC_SECRET: text,
  AUTH_OIDC_NAME: z.string().default("single sign-on"),
  OPEN_API: flag,
  CRON_SECRET: text,

  SCHEDULER: z.enum(["internal", "qstash", "external"], "must be internal, qstash or external").optional(),
  SCAN_INTERVAL: duration.optional(),
  TICK_BUDGET: duration.default(50 * SECOND),
  QSTASH_URL: httpUrl("https://qstash.upstash.io").default("https://qstash.upstash.io"),
  QSTASH_TOKEN: text,
  QSTASH_CURRENT_SIGNING_KEY: text,
  QSTASH_NEXT_SIGNING_KEY: text,

  UPSTASH_REDIS_REST_URL: httpUrl("https://example.upstash.io").optional(),
  UPSTASH_REDIS_REST_TOKEN: text,
  REDIS_URL: url(/^rediss?$/, "redis://localhost:6379").optional(),

  GITHUB_TOKEN: text,
  GITHUB_API_URL: httpUrl("https://api.github.com").default("https://api.github.com"),
  GITHUB_CONCURRENCY: integer(1, 32).default(1),
  GITHUB_WEBHOOK_SECRET: text,
  GITLAB_URL: httpUrl("https://gitlab.com").default("https://gitlab.com"),
  GITLAB_TOKEN: text,
  GITEA_URL: httpUrl("https://codeberg.org").default("https://codeberg.org"),
  GITEA_TOKEN: text,
  DOCKER_HUB_URL: httpUrl("https://hub.docker.com").default("https://hub.docker.com"),
  DOCKER_REGISTRY_URL: httpUrl("https://registry-1.docker.io").default("https://registry-1.docker.io"),
  GHCR_URL: httpUrl("https://ghcr.io").default("https://ghcr.io"),
  QUAY_URL: httpUrl("https://quay.io").default("https://quay.io"),
  HOST_REQUESTS_PER_SECOND: integer(1, 10_000).default(10),
  NPM_REGISTRY_URL: httpUrl("https://npm.example.com").optional(),
  PYPI_URL: httpUrl("https://pypi.org").default("https://pypi.org"),
  CRATES_INDEX_URL: httpUrl("https://index.crates.io").optional(),
  CRATES_API_URL: httpUrl("https://crates.io").optional(),
  GO_PROXY_URL: httpUrl("https://proxy.golang.org").default("https://proxy.golang.org"),
  MAVEN_URL: httpUrl("https://maven.example.com/maven2").default("https://repo.maven.apache.org/maven2"),
  RUBYGEMS_URL: httpUrl("https://rubygems.org").default("https://rubygems.org"),
  NUGET_URL: httpUrl("https://nuget.example.com/v3/index.json").default(
    "https://api.nuget.org/v3/index.json",
  ),
  OSV_API_URL: httpUrl("https://api.osv.dev").default("https://api.osv.dev"),

  RESEND_API_KEY: text,
  RESEND_BASE_URL: httpUrl("https://api.resend.com").default("https://api.resend.com"),
  RESEND_WEBHOOK_SECRET: text,
  MAIL_DAILY_BUDGET: integer(1, 1_000_000_000).optional(),
  SMTP_URL: url(/^smtps?$/, "smtps://user:password@smtp.example.com:465").optional(),
  EMAIL_FROM: z
    .string()
    .regex(
      /^([^<>\n]*<[^<>\s]+@[^<>\s]+>|[^<>\s]+@[^<>\s]+)$/,
      "must look like Shipbell <releases@example.com>",
    )
    .optional(),

  SLACK_CLIENT_ID: text,
  SLACK_CLIENT_SECRET: text,
  SLACK_SIGNING_SECRET: text,
  SLACK_API_URL: httpUrl("https://slack.com/api").default("https://slack.com/api"),
  DISCORD_APPLICATION_ID: text,
  DISCORD_PUBLIC_KEY: z
    .string()
    .regex(/^[\da-f]{64}$/i, "must be the 64 hex digits on the application's General Information page")
    .optional(),
  DISCORD_BOT_TOKEN: text,
  DISCORD_REGISTER_COMMANDS_SECRET: text,
  DISCORD_API_URL: httpUrl("https://discord.com/api/v10").default("https://discord.com/api/v10"),
  TELEGRAM_API_URL: httpUrl("https://api.telegram.org").default("https://api.telegram.org"),

  OPENAI_API_KEY: text,
  OPENAI_BASE_URL: httpUrl("https://api.openai.com/v1").default("https://api.openai.com/v1"),
  OPENAI_MODEL: z.string().default("gpt-5.4-mini"),
  OPENAI_TIMEOUT: duration.default(30 * SECOND),
  SUMMARY_DAILY_CAP: integer(1, 1_000_000).default(200),

  RETENTION_DAYS: integer(1, 36_500).default(90),
  LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("info"),

  // Set by the host or the launcher, not by the operator.
  VERCEL: text,
  VERCEL_ENV: text,
  VERCEL_PROJECT_PRODUCTION_URL: text,
  SHIPBELL_DEMO_URL: text,
});

export function isLoopback(host: string) {
  const bare = host.replace(/^\[|\]$/g, "");
  return /(^|\.)localhost$/.test(bare) || bare === "::1" || (isIP(bare) === 4 && bare.startsWith("127."));
}

const QSTASH_NEEDS = ["QSTASH_TOKEN", "QSTASH_CURRENT_SIGNING_KEY", "QSTASH_NEXT_SIGNING_KEY"] as const;

const SIGN_IN_NEEDS = [
  ["AUTH_GITHUB_ID", "AUTH_GITHUB_SECRET"],
  ["AUTH_OIDC_ISSUER", "AUTH_OIDC_ID", "AUTH_OIDC_SECRET"],
] as const;

export function readConfig(environment: Record<string, string | undefined> = process.env) {
  const given = Object.keys(settings.shape).map((name) => [name, environment[name]?.trim() || undefined]);
  const parsed = settings.safeParse(Object.fromEntries(given));
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    throw new SetupError(`${issue!.path.join(".")} ${issue!.message}.`);
  }
  const values = parsed.data;
  const vercelHost = values.VERCEL_PROJECT_PRODUCTION_URL;
  const baseUrl =
    values.BASE_URL ?? (vercelHost ? `https://${vercelHost}` : `http://localhost:${values.PORT}`);
  const scheduler = values.SCHEDULER ?? (values.QSTASH_TOKEN ? "qstash" : "internal");
  const lacking = QSTASH_NEEDS.find((name) => scheduler === "qstash" && !values[name]);
  if (lacking) throw new SetupError(`${lacking} must be set for QStash. Upstash's console shows it.`);
  for (const names of SIGN_IN_NEEDS) {
    const set = names.find((name) => values[name]);
    const unset = names.find((name) => !values[name]);
    if (set && unset) throw new SetupError(`${unset} must be set along with ${set}.`);
  }
  const local = isLoopback(new URL(baseUrl).hostname);
  return {
    ...values,
    GRPC_PORT: values.GRPC_PORT ?? 50051,
    /** A port that the operator chose must be free. The default gives way to whoever has it. */
    grpcPortIsChosen: values.GRPC_PORT !== undefined,
    BASE_URL: baseUrl,
    HOST: values.HOST ?? (local ? "127.0.0.1" : "0.0.0.0"),
    SCHEDULER: scheduler,
    // Under QStash, long enough for a serverless database to sleep between ticks.
    SCAN_INTERVAL: values.SCAN_INTERVAL ?? (scheduler === "qstash" ? 10 : 2) * MINUTE,
    /** A preview deployment may share production's database and QStash, and must change neither's set-up. */
    isPreview: !!values.VERCEL_ENV && values.VERCEL_ENV !== "production",
    DATA_DIR: path.resolve(values.DATA_DIR),
    /** Where mail goes. The local mailbox is no transport for people elsewhere, so there mail waits. */
    mailTransport: values.RESEND_API_KEY ? "resend" : values.SMTP_URL ? "smtp" : local ? "mailbox" : "none",
  } as const;
}

export type Config = ReturnType<typeof readConfig>;

const current = singleton("config", (): { config?: Config } => ({}));

export const config = () => (current.config ??= readConfig());

/** Puts settings in force for this process, as the launcher does with those it generates. */
export function configure(values: Record<string, string | undefined>) {
  for (const [name, value] of Object.entries(values)) process.env[name] = value ?? "";
  current.config = undefined;
}

/** A setting that the launcher supplies when it is unset, and that the app cannot run without. */
export function required(name: "DATABASE_URL" | "AUTH_SECRET") {
  const value = config()[name];
  if (!value)
    throw new SetupError(`${name} is not set. Set it, or start with \`npm start\`, which supplies one.`);
  return value;
}
