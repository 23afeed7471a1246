import { hash, randomUUID } from "node:crypto";
import { createFaults } from "./faults";
import { parseJson, serve, type Exchange, type LoggedRequest, type Reply, type WireFault } from "./http";
import { isSentTo, resendError, validateEmail, type Email } from "./resend-validation";

const DAY = 86_400_000;

export type ResendMail = Email & { id: string; at: number };

export interface ResendRequest extends LoggedRequest {
  idempotencyKey?: string;
  /** How many emails the request carried, accepted or not. */
  emails: number;
}

/** Nothing is accepted unless the fault says so. A bare 429 asks for a wait of 1 second. */
export type ResendFault =
  number | WireFault | { status: 429; retryAfter: number } | { afterAccepting: number | WireFault };

/** Each may be given at the start and changed later; `reset()` goes back to the start. */
export interface ResendSettings {
  apiKey: string;
  /** Over a sliding second of `Date.now()`: under a frozen clock, set it to `Infinity`. */
  requestsPerSecond: number;
  /** Recipients per UTC day. */
  dailyQuota: number;
  /** Milliseconds until the reply. Mail is accepted on arrival, and its key is busy until the reply. */
  latency: number;
  /** Addresses that fail validation. */
  rejects: string[];
  /** When set, the only address that the trial sender, onboarding@resend.dev, reaches. */
  owner?: string;
  /** Ignore `x-batch-validation: permissive`. */
  strictOnly: boolean;
  /** The account's domains and their statuses, which only `GET /domains` heeds. */
  domains: Record<string, string>;
  /** A key with sending access only, which may not list domains. */
  sendingOnly: boolean;
  /** When false, `mails` has empty bodies and headers, so that 100,000 fit in memory. */
  keepBodies: boolean;
  /** Called with each whole mail once it is accepted. The reply waits for it. */
  onMail?: (mail: ResendMail) => unknown;
}

export type ResendStandIn = Awaited<ReturnType<typeof startResend>>;

export async function startResend({ port = 0, ...given }: Partial<ResendSettings> & { port?: number } = {}) {
  const initialSettings = (): ResendSettings => ({
    apiKey: "re_test",
    requestsPerSecond: 10,
    dailyQuota: Infinity,
    latency: 0,
    strictOnly: false,
    domains: {},
    sendingOnly: false,
    keepBodies: true,
    onMail: undefined,
    owner: undefined,
    ...given,
    rejects: [...(given.rejects ?? [])],
  });
  const settings = initialSettings();
  const mails: ResendMail[] = [];
  const requests: ResendRequest[] = [];
  const faults = createFaults<ResendFault, ResendRequest>();
  const keys = new Map<string, { fingerprint: string; at: number; reply?: Reply }>();
  const recipientsByDay = new Map<number, number>();
  let lastSecond: number[] = [];

  async function answer(exchange: Exchange): Promise<Reply | WireFault> {
    const payload = parseJson(exchange.body);
    const request = Object.assign(exchange.log, {
      idempotencyKey: exchange.headers["idempotency-key"]?.toString(),
      emails: Array.isArray(payload) ? payload.length : 1,
    });
    requests.push(request);

    const refusal = refuseCaller(exchange, settings.apiKey);
    if (refusal) return refusal;
    if (exchange.url.pathname === "/domains") return listDomains(settings);

    const now = Date.now();
    const limit = settings.requestsPerSecond;
    lastSecond = lastSecond.filter((at) => at > now - 1000 && at <= now);
    const limited = lastSecond.length >= limit;
    if (!limited && limit < Infinity) lastSecond.push(now);
    const remaining = Math.max(0, limit - lastSecond.length);
    const budget = { "ratelimit-limit": limit, "ratelimit-remaining": remaining, "ratelimit-reset": 1 };

    const fault = limited ? 429 : faults.take(request);
    if (typeof fault === "object" && "afterAccepting" in fault) await acceptOnce(exchange, request, payload);
    const outcome: Reply | WireFault = fault
      ? faultOutcome(fault)
      : await acceptOnce(exchange, request, payload);
    if (typeof outcome === "string" || limit === Infinity) return outcome;
    return { ...outcome, headers: { ...budget, ...outcome.headers } };
  }

  async function acceptOnce(
    exchange: Exchange,
    { idempotencyKey: key, path }: ResendRequest,
    payload: unknown,
  ) {
    if (key === undefined) return accept(exchange, payload);
    if (key.length < 1 || key.length > 256)
      return resendError(400, "invalid_idempotency_key", "The key must be between 1-256 chars.");

    const fingerprint = path + hash("sha1", exchange.bytes);
    const first = keys.get(key);
    if (first && Date.now() - first.at < DAY) {
      if (first.fingerprint !== fingerprint)
        return resendError(409, "invalid_idempotent_request", "This key was used with a different payload.");
      return first.reply ?? resendError(409, "concurrent_idempotent_requests", "This key is still in use.");
    }

    const entry = { fingerprint, at: Date.now() };
    keys.set(key, entry);
    const reply = await accept(exchange, payload);
    await exchange.elapse(settings.latency);
    if (reply.status === 200) Object.assign(entry, { reply });
    else keys.delete(key);
    return reply;
  }

  async function accept({ url, headers }: Exchange, payload: unknown): Promise<Reply> {
    if (payload === undefined)
      return resendError(400, "validation_error", "Request body must be valid JSON.");
    const isBatch = url.pathname === "/emails/batch";
    const items = isBatch ? payload : [payload];
    if (!Array.isArray(items) || items.length < 1 || items.length > 100)
      return resendError(422, "validation_error", "A batch must be an array of 1 to 100 emails.");

    const permissive = isBatch && headers["x-batch-validation"] === "permissive" && !settings.strictOnly;
    const at = Date.now();
    const accepted: ResendMail[] = [];
    const errors: { index: number; message: string }[] = [];
    for (const [index, item] of items.entries()) {
      const result = validateEmail(item, settings.rejects);
      if ("email" in result) accepted.push({ ...result.email, id: randomUUID(), at });
      else if (permissive) errors.push({ index, message: result.refusal.body.message });
      else return result.refusal;
    }

    const { owner } = settings;
    if (owner && accepted.some((mail) => mail.from.includes("@resend.dev") && !isSentTo(mail, owner))) {
      return resendError(
        403,
        "validation_error",
        `You can only send testing emails to your own email address (${owner}).`,
      );
    }

    const day = Math.floor(at / DAY);
    const recipients = accepted.reduce((sum, mail) => sum + mail.to.length, recipientsByDay.get(day) ?? 0);
    if (recipients > settings.dailyQuota)
      return resendError(429, "daily_quota_exceeded", "You have reached your daily email sending quota.");
    recipientsByDay.set(day, recipients);

    mails.push(
      ...accepted.map((mail) => (settings.keepBodies ? mail : { ...mail, html: "", text: "", headers: {} })),
    );
    for (const mail of accepted) await settings.onMail?.(mail);

    const data = accepted.map(({ id }) => ({ id }));
    return { status: 200, body: isBatch ? { data, ...(permissive && { errors }) } : data[0] };
  }

  const server = await serve(port, async (exchange) => {
    const outcome = await answer(exchange);
    await exchange.elapse(settings.latency);
    return outcome;
  });

  return Object.assign(settings, {
    url: server.url,
    mails,
    requests,
    mailsTo: (address: string) => mails.filter((mail) => isSentTo(mail, address)),
    fail: faults.add,
    reset() {
      Object.assign(settings, initialSettings());
      mails.length = requests.length = lastSecond.length = 0;
      for (const store of [faults, keys, recipientsByDay]) store.clear();
      server.dropHanging();
    },
    close: server.close,
  });
}

function refuseCaller({ url, headers, log }: Exchange, apiKey: string) {
  if (!headers["user-agent"]) return resendError(403, "validation_error", "A User-Agent header is required.");
  if (!headers.authorization) return resendError(401, "missing_api_key", "Missing API Key");
  if (headers.authorization !== `Bearer ${apiKey}`)
    return resendError(403, "invalid_api_key", "API key is invalid");
  if (url.pathname === "/domains" && log.method === "GET") return undefined;
  if (!["/emails", "/emails/batch"].includes(url.pathname)) return resendError(404, "not_found", "Not found");
  if (log.method !== "POST") return resendError(405, "method_not_allowed", "Method not allowed");
}

function listDomains({ domains, sendingOnly }: ResendSettings): Reply {
  if (sendingOnly)
    return resendError(401, "restricted_api_key", "This API key is restricted to only send emails");
  const data = Object.entries(domains).map(([name, status]) => ({ id: randomUUID(), name, status }));
  return { status: 200, body: { object: "list", has_more: false, data } };
}

function faultOutcome(fault: ResendFault): Reply | WireFault {
  if (typeof fault === "string") return fault;
  if (fault === 429) return faultOutcome({ status: 429, retryAfter: 1 });
  if (typeof fault === "number")
    return resendError(
      fault,
      fault === 503 ? "service_unavailable" : "application_error",
      "Try again later.",
    );
  if ("afterAccepting" in fault) return faultOutcome(fault.afterAccepting);
  return {
    ...resendError(429, "rate_limit_exceeded", "Too many requests."),
    headers: {
      "retry-after": fault.retryAfter,
      "ratelimit-remaining": 0,
      "ratelimit-reset": fault.retryAfter,
    },
  };
}
