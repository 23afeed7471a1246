// Every service that takes a message by one POST, on one host.
import { randomBytes } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { createRates, newMessage } from "../chat";
import { createFaults } from "../faults";
import { cutOff, parseJson, serve, type LoggedRequest, type Reply, type WireFault } from "../http";
import { discordWebhook, slackWebhook, teams } from "./chats";
import { apprise, ntfy, webhook } from "./servers";
import type { Room, Service } from "./service";
import { telegram } from "./telegram";

const services: Record<string, Service> = {
  "slack-webhook": slackWebhook,
  "discord-webhook": discordWebhook,
  teams,
  telegram,
  ntfy,
  apprise,
  webhook,
};

export const HOOK_CHANNELS = Object.keys(services);

interface HookRequest extends LoggedRequest {
  channel?: string;
  headers: IncomingHttpHeaders;
  body: string;
}

type HookFault =
  number | WireFault | Reply | { status: 429; retryAfter: number } | { afterAccepting: WireFault };

export async function startHooks({ latency = 0 } = {}) {
  const rooms: Room[] = [];
  const requests: HookRequest[] = [];
  const faults = createFaults<HookFault, HookRequest>();
  const rates = createRates();

  const server = await serve(0, async (exchange) => {
    const { url, headers, body, log, elapse } = exchange;
    const [channel, service] = Object.entries(services).find(([, { path }]) => path.test(url.pathname)) ?? [];
    const request = Object.assign(log, { channel, headers, body });
    requests.push(request);
    if (!service || log.method !== "POST") return { status: 404 };

    const fault = faults.take(request);
    if (typeof fault === "number") return { status: fault };
    if (typeof fault === "object" && "retryAfter" in fault) return service.limited(fault.retryAfter * 1000);
    const accept = () =>
      service.answer({
        ...exchange,
        json: parseJson(body),
        find: (matches) => rooms.findLast(matches),
        take: rates.take,
        keep: ({ messages }, text, pinged = []) =>
          messages.push(newMessage(String(headers["webhook-id"] ?? messages.length), text, pinged)),
      });
    if (typeof fault === "object" && "afterAccepting" in fault) return cutOff(accept(), fault.afterAccepting);
    const outcome = fault ?? accept();
    await elapse(latency);
    return outcome;
  });

  return {
    url: server.url,
    settings: { TELEGRAM_API_URL: server.url, ALLOWED_PRIVATE_HOSTS: new URL(server.url).host },
    requests,
    /** A room, and the body that adds it as a destination. */
    addRoom(channel: string) {
      const id = String(1000 + rooms.length);
      const room: Room = { id, token: randomBytes(12).toString("hex"), messages: [], deleted: false };
      rooms.push(room);
      const fields: Record<string, string> = { channel, ...services[channel]!.fields(server.url, room) };
      return { room, fields };
    },
    fail: faults.add,
    dropHanging: server.dropHanging,
    reset() {
      rooms.length = requests.length = 0;
      for (const store of [faults, rates]) store.clear();
      server.dropHanging();
    },
    close: server.close,
  };
}
