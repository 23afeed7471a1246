import {
  createServer,
  type Http2ServerRequest,
  Http2ServerResponse,
  type Http2Session,
  type OutgoingHttpHeaders,
} from "node:http2";
import type { Socket } from "node:net";
import { MINUTE } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { finishBeforeShutdown, onShutdown } from "@/lib/platform/shutdown";
import { grpcState } from "./state";

const MAX_CALLS_PER_CONNECTION = 128;

/** Connect escapes the colons and commas of an error's text, and grpc-js would show them escaped. */
class ReadableStatusResponse extends Http2ServerResponse {
  override addTrailers(trailers: OutgoingHttpHeaders) {
    const text = trailers["grpc-message"];
    if (typeof text === "string") trailers["grpc-message"] = encodeURI(decodeURIComponent(text));
    super.addTrailers(trailers);
  }
}

async function answer(request: Http2ServerRequest, response: Http2ServerResponse) {
  // With the real peer as the last hop, a client cannot choose its own address.
  const hops = [request.headers["x-forwarded-for"], request.socket.remoteAddress];
  request.headers["x-forwarded-for"] = hops.filter(Boolean).join(", ");

  // Tools hold a reflection stream open for as long as they run, so shutdown waits for all calls but those.
  if (!request.url?.startsWith("/grpc.reflection.")) {
    void finishBeforeShutdown(new Promise((resolve) => request.stream.once("close", resolve)));
  }
  // Most installations never get a call, so the services are loaded by the first one.
  const { dispatch } = await import("./dispatch");
  if (request.stream.destroyed) return;
  try {
    dispatch(request, response);
  } catch {
    // The adapter throws when the authority makes no URL.
    response.writeHead(400).end();
  }
}

/** Serves gRPC over plaintext HTTP/2. If it cannot listen, the site goes on without it. */
export function serveGrpc() {
  const { HOST, GRPC_PORT } = config();
  const sessions = new Set<Http2Session>();
  const settings = { maxConcurrentStreams: MAX_CALLS_PER_CONNECTION };
  const server = createServer({ settings, Http2ServerResponse: ReadableStatusResponse }, answer)
    // Clients stay connected for days, and some vanish without a word.
    .on("connection", (socket: Socket) => socket.setKeepAlive(true, MINUTE))
    .on("session", (session) => {
      sessions.add(session);
      session.once("close", () => sessions.delete(session));
    })
    .on("error", (err: Error) => {
      grpcState.whyOff = err.message;
      log().warn({ cause: err.message }, "gRPC is off");
    })
    .listen(GRPC_PORT, HOST);

  onShutdown(() => {
    server.close();
    for (const session of sessions) session.close();
  });
}
