import { createHmac, randomUUID } from "node:crypto";
import { createRates } from "../chat";
import { createFaults } from "../faults";
import {
  cutOff,
  parseJson,
  serve,
  type Exchange,
  type LoggedRequest,
  type Reply,
  type WireFault,
} from "../http";
import { pingedBy } from "./blocks";
import { methods, Refusal } from "./methods";
import { createTeam, type SlackTeam } from "./team";

interface SlackRequest extends LoggedRequest {
  /** Such as `chat.postMessage`. */
  call: string;
  args: Record<string, string>;
}

type Refusing = number | WireFault | { error: string } | { status: 429; retryAfter: number };
type SlackFault = Refusing | { afterAccepting: WireFault };

export type SlackStandIn = Awaited<ReturnType<typeof startSlack>>;

const APP = { SLACK_CLIENT_ID: "1.2", SLACK_CLIENT_SECRET: "client", SLACK_SIGNING_SECRET: "signing" };

const ok = (body?: object | void): Reply => ({ status: 200, body: { ok: true, ...body } });
const failed = (error: string): Reply => ({ status: 200, body: { ok: false, error } });
const limited = (ms: number): Reply => ({
  ...failed("ratelimited"),
  status: 429,
  headers: { "retry-after": Math.ceil(ms / 1000) },
});

function faultOutcome(fault: Refusing): Reply | WireFault {
  if (typeof fault === "string") return fault;
  if (typeof fault === "number") return fault === 429 ? limited(1000) : { status: fault, body: {} };
  return "error" in fault ? failed(fault.error) : limited(fault.retryAfter * 1000);
}

export async function startSlack({ port = 0 } = {}) {
  const teams: SlackTeam[] = [];
  const requests: SlackRequest[] = [];
  const faults = createFaults<SlackFault, SlackRequest>();
  const rates = createRates();
  const codes = new Map<string, () => object>();
  const responses = new Map<string, { at: number; replies: { text: string; pinged: string[] }[] }>();

  function exchangeCode({ client_id, client_secret, code = "" }: SlackRequest["args"]) {
    if (client_id !== APP.SLACK_CLIENT_ID) return failed("invalid_client_id");
    if (client_secret !== APP.SLACK_CLIENT_SECRET) return failed("bad_client_secret");
    const grant = codes.get(code);
    codes.delete(code);
    return grant ? ok(grant()) : failed("invalid_code");
  }

  function respond(id: string, body: string): Reply {
    const response = responses.get(id);
    if (!response || response.replies.length >= 5 || Date.now() - response.at > 30 * 60_000)
      return { ...failed("expired_url"), status: 404 };
    const { text, link_names } = parseJson(body) as { text: string; link_names?: boolean };
    response.replies.push({ text, pinged: pingedBy(text, !!link_names) });
    return ok();
  }

  function callMethod({ call, args }: SlackRequest, token?: string) {
    const [method, team] = [methods[call], teams.find((each) => each.token === token)];
    if (!method) return failed("unknown_method");
    if (!team) return failed(token ? "invalid_auth" : "not_authed");
    if (team.revoked) return failed("token_revoked");
    if (method.scope && !team.scopes.includes(method.scope)) return failed("missing_scope");
    // About one post a second, with short bursts.
    const wait =
      call === "chat.postMessage"
        ? rates.take(`${team.id} ${args.channel}`, 3, 3000)
        : rates.take(`${team.id} ${call}`, method.perMinute, 60_000);
    if (wait) return limited(wait);
    try {
      return ok(method.run(team, args));
    } catch (error) {
      if (error instanceof Refusal) return failed(error.message);
      throw error;
    }
  }

  const server = await serve(port, async ({ url, headers, body, log }: Exchange) => {
    const [, area, name = ""] = url.pathname.split("/");
    const args = area === "api" ? Object.fromEntries(new URLSearchParams(body)) : {};
    const request = Object.assign(log, { call: area === "api" ? name : "response_url", args });
    requests.push(request);
    const fault = faults.take(request);
    const token = headers.authorization?.replace("Bearer ", "");
    if (typeof fault === "object" && "afterAccepting" in fault)
      return cutOff(callMethod(request, token), fault.afterAccepting);
    if (fault) return faultOutcome(fault);
    if (area !== "api") return respond(name, body);
    if (name === "oauth.v2.access") return exchangeCode(args);
    return callMethod(request, token);
  });

  return {
    url: server.url,
    settings: { ...APP, SLACK_API_URL: `${server.url}/api` },
    teams,
    requests,
    addTeam: (name = "Acme", scopes: string[] = []) => teams[teams.push(createTeam(name, scopes)) - 1]!,
    /** What a user's consent on the authorize page gives: where Slack then sends the browser. */
    approve(authorizeUrl: string, team: SlackTeam, { user = "UADMIN", channelId = "" } = {}) {
      const asked = new URL(authorizeUrl).searchParams;
      const code = randomUUID();
      codes.set(code, () => {
        const scope = asked.get("scope")!;
        Object.assign(team, { scopes: scope.split(","), revoked: false, token: `xoxb-${code}` });
        const channel = team.channels.find(({ id }) => id === channelId);
        return {
          access_token: team.token,
          scope,
          team: { id: team.id, name: team.name },
          authed_user: { id: user },
          incoming_webhook: channel && { channel: `#${channel.name}`, channel_id: channel.id },
        };
      });
      return `${asked.get("redirect_uri")}?${new URLSearchParams({ code, state: asked.get("state")! })}`;
    },
    /** A `response_url`, and what is posted to it. */
    responseUrl() {
      const [id, replies] = [randomUUID(), [] as { text: string; pinged: string[] }[]];
      responses.set(id, { at: Date.now(), replies });
      return { url: `${server.url}/commands/${id}`, replies };
    },
    /** The headers with which Slack sends this body. */
    sign(body: string, at = Date.now()) {
      const timestamp = String(Math.floor(at / 1000));
      const digest = createHmac("sha256", APP.SLACK_SIGNING_SECRET).update(`v0:${timestamp}:${body}`);
      return { "x-slack-request-timestamp": timestamp, "x-slack-signature": `v0=${digest.digest("hex")}` };
    },
    fail: faults.add,
    dropHanging: server.dropHanging,
    reset() {
      teams.length = requests.length = 0;
      for (const store of [faults, rates, codes, responses]) store.clear();
      server.dropHanging();
    },
    close: server.close,
  };
}
