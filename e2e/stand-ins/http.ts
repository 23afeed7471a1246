import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

export interface Reply {
  status: number;
  headers?: Record<string, string | number>;
  /** Sent as JSON. */
  body?: unknown;
  /** In place of `body`, when it is encoded already. */
  json?: string | Buffer;
}

/** Ways in which a connection fails, whatever the service behind it. */
export type WireFault = "drop" | "stall" | "garbled" | "endless";

/** A fault in place of a reply that accepts. A refusal goes as it is, or it could pass for success. */
export const cutOff = (reply: Reply, fault: WireFault) => (reply.status < 300 ? fault : reply);

export interface LoggedRequest {
  method: string;
  /** With the query string. */
  path: string;
  /** 0 until a reply leaves, so for good on a dropped or stalled connection. */
  status: number;
  /** `Date.now()` on arrival. */
  at: number;
  /** Real time from arrival to reply. */
  ms: number;
}

export interface Exchange {
  url: URL;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
  body: string;
  /** The server fills in `status` and `ms`; a stand-in adds its own fields and keeps it. */
  log: LoggedRequest;
  /** Resolves `ms` of real time after the request arrived, so that our own work counts towards it. */
  elapse(ms: number): Promise<void>;
}

/** Serves JSON on loopback. Each stand-in supplies the handler that makes it a particular service. */
export async function serve(port: number, handle: (exchange: Exchange) => Promise<Reply | WireFault>) {
  const hanging = new Set<ServerResponse>();

  // Idle connections outlive a client's, so that one is never closed just as the client reuses it.
  const server = createServer({ keepAliveTimeout: 120_000 }, async (request, response) => {
    const arrived = performance.now();
    const { method = "", url: path = "", headers } = request;
    const log = { method, path, status: 0, at: Date.now(), ms: 0 };
    const elapse = async (ms: number) => {
      const left = arrived + ms - performance.now();
      if (left > 0) await sleep(Math.ceil(left));
    };

    const bytes = await request.toArray().then(Buffer.concat, () => null);
    if (bytes === null) return; // The client went away while sending.
    const exchange = { url: new URL(url + path), headers, bytes, body: bytes.toString(), log, elapse };
    const outcome = await handle(exchange).catch(crashed);

    if (outcome === "stall" || outcome === "endless") {
      hanging.add(response);
      response.once("close", () => hanging.delete(response));
    }
    log.status = send(response, outcome);
    log.ms = performance.now() - arrived;
  });

  await once(server.listen(port, "127.0.0.1"), "listening");
  const url: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  return {
    url,
    dropHanging: () => hanging.forEach((response) => response.destroy()),
    close: () =>
      new Promise<void>((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Returns the status that went out, or 0 for none. */
function send(response: ServerResponse, outcome: Reply | WireFault) {
  if (outcome === "drop") response.destroy();
  if (outcome === "drop" || outcome === "stall") return 0;

  response.setHeader("content-type", "application/json; charset=utf-8");
  if (outcome === "garbled") response.end('{"data":[{"id":');
  else if (outcome === "endless") Readable.from(endlessJson()).pipe(response);
  else response.writeHead(outcome.status, outcome.headers).end(outcome.json ?? JSON.stringify(outcome.body));
  return response.statusCode;
}

function* endlessJson() {
  yield "[";
  while (true) yield "0,".repeat(32_768);
}

function crashed(error: unknown): Reply {
  console.error("A stand-in failed:", error);
  return { status: 500, body: { message: `The stand-in failed: ${error}` } };
}

/** Undefined for text that is not JSON. */
export function parseJson(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}
