import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { createRates, type ChatMessage } from "../chat";
import { createFaults } from "../faults";
import { parseJson, serve, type LoggedRequest, type Reply, type WireFault } from "../http";
import { createGuild } from "./guild";
import { createRest, Refusal, unlessNamed } from "./rest";

interface DiscordRequest extends LoggedRequest {
  /** Such as `GET /guilds/*`. */
  route: string;
}

type DiscordFault =
  | number
  | WireFault
  | "banned"
  | { status: 429; retryAfter: number; global?: boolean }
  | { afterAccepting: number | WireFault };

export type DiscordStandIn = Awaited<ReturnType<typeof startDiscord>>;

const APP = { DISCORD_APPLICATION_ID: "4242", DISCORD_BOT_TOKEN: "bot-token" };

const limited = (ms: number, global = false): Reply => ({
  status: 429,
  headers: { "retry-after": Math.ceil(ms / 1000), "x-ratelimit-scope": global ? "global" : "user" },
  body: { message: "You are being rate limited.", retry_after: ms / 1000, global },
});

/** The ban of an address that was refused too often. Its body has neither `retry_after` nor `global`. */
const BANNED: Reply = {
  status: 429,
  headers: { "retry-after": 600 },
  body: { code: 0, message: "You are being blocked from accessing our API temporarily." },
};

function faultOutcome(fault: DiscordFault): Reply | WireFault {
  if (fault === "banned") return BANNED;
  if (typeof fault === "string") return fault;
  if (typeof fault === "number") return fault === 429 ? limited(1000) : { status: fault, body: { code: 0 } };
  if ("afterAccepting" in fault) return faultOutcome(fault.afterAccepting);
  return limited(fault.retryAfter * 1000, fault.global);
}

function answer(run: () => object | void): Reply {
  try {
    const body = run();
    return body ? { status: 200, body } : { status: 204 };
  } catch (error) {
    if (error instanceof Refusal) return error.reply;
    throw error;
  }
}

export async function startDiscord({ port = 0 } = {}) {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const rest = createRest(APP.DISCORD_APPLICATION_ID);
  const requests: DiscordRequest[] = [];
  const faults = createFaults<DiscordFault, DiscordRequest>();
  const rates = createRates();

  const server = await serve(port, async ({ url, headers, body, log }) => {
    const found = rest.match(log.method, url.pathname.replace("/api/v10", ""));
    if (!found) return { status: 404, body: { code: 0, message: "404: Not Found" } };
    const request = Object.assign(log, { route: found.route });
    requests.push(request);
    const blocked = unlessNamed(headers["user-agent"]);
    if (blocked) return blocked;

    // An interaction's token is its own authority, and outside the bot's limits.
    if (!found.route.includes("/webhooks/")) {
      if (headers.authorization !== `Bot ${APP.DISCORD_BOT_TOKEN}`)
        return { status: 401, body: { code: 0, message: "401: Unauthorized" } };
      const overall = rates.take("global", 50, 1000);
      const wait = overall || rates.take(`${found.route} ${found.id}`, 5, 5000);
      if (wait) return limited(wait, overall > 0);
    }
    const run = () => answer(() => found.run(parseJson(body)));
    const fault = faults.take(request);
    if (typeof fault === "object" && "afterAccepting" in fault) run();
    return fault ? faultOutcome(fault) : run();
  });

  return {
    url: server.url,
    settings: {
      ...APP,
      DISCORD_PUBLIC_KEY: Buffer.from(publicKey.export({ format: "jwk" }).x!, "base64url").toString("hex"),
      DISCORD_API_URL: `${server.url}/api/v10`,
    },
    guilds: rest.guilds,
    commands: rest.commands,
    requests,
    addGuild: (name = "Acme") => rest.guilds[rest.guilds.push(createGuild(name)) - 1]!,
    /** An interaction's token, and its reply with any follow-ups. */
    interactionToken() {
      const [token, replies] = [randomUUID(), [] as ChatMessage[]];
      rest.interactions.set(token, { at: Date.now(), replies });
      return { token, replies };
    },
    /** The headers with which Discord sends this body. */
    sign(body: string, at = Date.now()) {
      const timestamp = String(Math.floor(at / 1000));
      const signature = sign(null, Buffer.from(timestamp + body), privateKey).toString("hex");
      return { "x-signature-timestamp": timestamp, "x-signature-ed25519": signature };
    },
    fail: faults.add,
    dropHanging: server.dropHanging,
    reset() {
      requests.length = 0;
      for (const store of [rest, faults, rates]) store.clear();
      server.dropHanging();
    },
    close: server.close,
  };
}
