// QStash's API and its signed calls. Nothing is delivered by itself: a test takes what is due and chooses
// when, how often and to which process it goes, as QStash promises only "at least once".
import { createHmac, hash, randomUUID } from "node:crypto";
import { createFaults } from "./faults";
import { serve, type Exchange, type LoggedRequest, type Reply, type WireFault } from "./http";

const DEDUPLICATES_FOR = 600_000;

export interface QStashCall {
  destination: string;
  body: string;
}

export interface QStashMessage extends QStashCall {
  messageId: string;
  publishedAt: number;
  notBefore: number;
  deduplicationId?: string;
  flowControl?: { key: string; value: string };
}

export interface QStashSchedule extends QStashCall {
  scheduleId: string;
  cron: string;
  isPaused: boolean;
}

const refusal = (status: number, error: string): Reply => ({ status, body: { error } });

export async function startQStash({ port = 0, token = "qstash-token" } = {}) {
  const keys = { current: "sig_current_key", next: "sig_next_key" };
  const schedules = new Map<string, QStashSchedule>();
  const messages: QStashMessage[] = [];
  const requests: LoggedRequest[] = [];
  const faults = createFaults<number | WireFault, LoggedRequest>();

  function publish(call: QStashCall, header: (name: string) => string | undefined): Reply {
    const deduplicationId = header("deduplication-id");
    if (deduplicationId?.includes(":")) return refusal(400, "DeduplicationId cannot contain ':'");
    const recent = messages.filter(({ publishedAt }) => Date.now() - publishedAt < DEDUPLICATES_FOR);
    const first = deduplicationId && recent.find((message) => message.deduplicationId === deduplicationId);
    if (first) return { status: 202, body: { messageId: first.messageId, deduplicated: true } };

    const [key, value = ""] = [header("flow-control-key"), header("flow-control-value")];
    const messageId = `msg_${randomUUID()}`;
    const notBefore = Number(header("not-before") ?? 0) * 1000;
    const flowControl = key ? { key, value } : undefined;
    messages.push({ ...call, messageId, publishedAt: Date.now(), notBefore, deduplicationId, flowControl });
    return { status: 201, body: { messageId } };
  }

  function schedule(call: QStashCall, header: (name: string) => string | undefined): Reply {
    const [scheduleId, cron = ""] = [header("schedule-id") ?? `scd_${randomUUID()}`, header("cron")];
    if (!/^[\w.-]+$/.test(scheduleId)) return refusal(400, "invalid schedule id");
    if (!/^[\d*/,-]+( [\d*/,-]+){4}$/.test(cron)) return refusal(400, "invalid cron expression");
    schedules.set(scheduleId, { ...call, scheduleId, cron, isPaused: false });
    return { status: 201, body: { scheduleId } };
  }

  async function answer({ headers, body, log }: Exchange): Promise<Reply | WireFault> {
    requests.push(log);
    const fault = faults.take(log);
    if (fault) return typeof fault === "number" ? refusal(fault, "internal error") : fault;
    if (headers.authorization !== `Bearer ${token}`) return refusal(401, "Unauthorized");
    if (log.method === "GET" && log.path === "/v2/schedules")
      return { status: 200, body: [...schedules.values()] };

    const [, route, destination = ""] = /^\/v2\/(publish|schedules)\/(.*)$/.exec(log.path) ?? [];
    if (!route || log.method !== "POST") return refusal(404, "not found");
    if (!/^https?:\/\//.test(destination)) return refusal(400, "invalid destination url");
    const header = (name: string) => headers[`upstash-${name}`]?.toString();
    return (route === "publish" ? publish : schedule)({ destination, body }, header);
  }

  /** The `Upstash-Signature` of a call: an HS256 JWT over its address and the hash of its body. */
  function sign({ destination, body }: QStashCall, key = keys.current, at = Date.now()) {
    const issued = Math.floor(at / 1000);
    const claims = {
      iss: "Upstash",
      sub: destination,
      iat: issued,
      nbf: issued,
      exp: issued + 300,
      jti: randomUUID(),
    };
    const parts = [
      { alg: "HS256", typ: "JWT" },
      { ...claims, body: `${hash("sha256", body, "base64url")}=` },
    ];
    const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
    return `${signed}.${createHmac("sha256", key).update(signed).digest("base64url")}`;
  }

  const server = await serve(port, answer);
  const taken = new Set<QStashMessage>();
  return {
    url: server.url,
    close: server.close,
    keys,
    schedules,
    messages,
    requests,
    sign,
    fail: faults.add,
    /** The product's settings for this stand-in. */
    settings: {
      QSTASH_URL: server.url,
      QSTASH_TOKEN: token,
      QSTASH_CURRENT_SIGNING_KEY: keys.current,
      QSTASH_NEXT_SIGNING_KEY: keys.next,
    },
    /** The messages whose time has come, each once. */
    takeDue: () =>
      messages.filter(
        (message) => message.notBefore <= Date.now() && !taken.has(message) && taken.add(message),
      ),
    /** Makes the call. `origin` stands for the load balancer, which picks the process that gets it. */
    deliver(call: QStashCall, origin: string) {
      const { pathname, search } = new URL(call.destination);
      return fetch(origin + pathname + search, {
        method: "POST",
        body: call.body,
        headers: { "upstash-signature": sign(call) },
      });
    },
    reset() {
      for (const kept of [schedules, taken, faults]) kept.clear();
      messages.length = requests.length = 0;
      server.dropHanging();
    },
  };
}
