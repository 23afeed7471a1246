import {
  createServer,
  type Http2ServerRequest,
  type Http2ServerResponse,
  type Http2Session,
} from "node:http2";
import type { Socket } from "node:net";
import type { ConnectRouter } from "@connectrpc/connect";
import { connectNodeAdapter } from "@connectrpc/connect-node";
import { MAX_BODY_BYTES } from "@/lib/api/body";
import { MINUTE } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { log } from "@/lib/platform/log";
import { finishBeforeShutdown, onShutdown } from "@/lib/platform/shutdown";
import { ReadableStatusResponse } from "./errors";
import { Health } from "./gen/grpc/health/v1/health_pb";
import { ServerReflection } from "./gen/grpc/reflection/v1/reflection_pb";
import { ServerReflection as AlphaReflection } from "./gen/grpc/reflection/v1alpha/reflection_pb";
import { SubscriptionService } from "./gen/subscription_pb";
import { health } from "./health";
import { reflectionOf } from "./reflection";
import { grpcState } from "./state";
import { subscriptions } from "./subscriptions";

const MAX_CALLS_PER_CONNECTION = 128;

function routes(router: ConnectRouter) {
  const reflection = reflectionOf([SubscriptionService, Health, ServerReflection, AlphaReflection]);
  router
    .service(SubscriptionService, subscriptions)
    .service(Health, health)
    .service(ServerReflection, reflection)
    .service(AlphaReflection, reflection);
}

const dispatch = connectNodeAdapter({ routes, connect: false, grpcWeb: false, readMaxBytes: MAX_BODY_BYTES });

function answer(request: Http2ServerRequest, response: Http2ServerResponse) {
  // With the real peer as the last hop, a client cannot choose its own address.
  const hops = [request.headers["x-forwarded-for"], request.socket.remoteAddress];
  request.headers["x-forwarded-for"] = hops.filter(Boolean).join(", ");

  // Tools hold a reflection stream open for as long as they run, so shutdown waits for all calls but those.
  if (!request.url?.startsWith("/grpc.reflection.")) {
    void finishBeforeShutdown(new Promise((resolve) => request.stream.once("close", resolve)));
  }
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
