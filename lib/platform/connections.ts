import { subscribe } from "node:diagnostics_channel";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { config } from "./config";
import { metrics } from "./metrics";
import { closeOnShutdown } from "./shutdown";

type Exchange = { request: IncomingMessage; response: ServerResponse; socket: Socket; server: Server };

/** The pattern of the route that Next.js chose, as Express would spell it. A path would put tokens in labels. */
function routeOf(request: IncomingMessage) {
  type Meta = { match?: { definition: { pathname: string } } };
  const meta = (request as unknown as Record<symbol, Meta | undefined>)[
    Symbol.for("NextInternalRequestMeta")
  ];
  return meta?.match?.definition.pathname.replace(/\[+(?:\.\.\.)?(\w+)\]+/g, ":$1") ?? "other";
}

/** What needs the HTTP server itself, which Next.js shows to no handler. */
export function watchConnections() {
  subscribe("http.server.request.start", (message) => {
    const { request, response, socket, server } = message as Exchange;
    // The demo has other servers in its process.
    if (socket.localPort !== config().PORT && config().SHIPBELL_DEMO_URL) return;
    closeOnShutdown(server);

    // Next.js passes on whatever X-Forwarded-For a client sends. With the real peer as its last hop it can be
    // used. Vercel writes the whole header itself.
    const earlierHops = request.headers["x-forwarded-for"];
    if (!(config().VERCEL && earlierHops)) {
      request.headers["x-forwarded-for"] = `${earlierHops ? `${earlierHops}, ` : ""}${socket.remoteAddress}`;
    }

    const startedAt = performance.now();
    response.once("finish", () => {
      const labels = { method: request.method, route: routeOf(request) };
      metrics().httpRequests.inc({ ...labels, status: response.statusCode });
      metrics().httpDuration.observe(labels, (performance.now() - startedAt) / 1000);
    });
  });
}
