import { connect, type ClientHttp2Session, type IncomingHttpHeaders } from "node:http2";
import type { Product } from "@/e2e/support/product";

/** A request whose fields are all text, framed. Under 128 bytes each length is one byte. */
function frame(fields: string[]) {
  const message = fields.flatMap((text, index) => [
    ((index + 1) << 3) | 2,
    text.length,
    ...Buffer.from(text),
  ]);
  return Buffer.of(0, 0, 0, 0, message.length, ...message);
}

// The calls that an error affects fail with it too.
const open = (port: number) => connect(`http://127.0.0.1:${port}`).on("error", () => {});

function call(session: ClientHttp2Session, apiKey: string, method: string, fields: string[]) {
  return new Promise<void>((resolve, reject) => {
    let trailers: IncomingHttpHeaders = {};
    session
      .request({
        ":method": "POST",
        ":path": method.startsWith("/") ? method : `/subscription.SubscriptionService/${method}`,
        "content-type": "application/grpc",
        te: "trailers",
        "x-api-key": apiKey,
      })
      .on("trailers", (received: IncomingHttpHeaders) => (trailers = received))
      .on("error", reject)
      .on("close", () => {
        if (trailers["grpc-status"] === "0") resolve();
        else reject(new Error(`A gRPC call failed: ${JSON.stringify(trailers)}`));
      })
      .resume()
      .end(frame(fields));
  });
}

/** One call, on a connection of its own. Another service's method is given by its whole path. */
export function grpcCall({ grpcPort, apiKey }: Product, method: string, ...fields: string[]) {
  const session = open(grpcPort);
  return call(session, apiKey, method, fields).finally(() => session.destroy());
}

/**
 * GetSubscriptions calls a second, over one connection as gRPC clients make them.
 * A client library would take the processor that the server needs.
 */
export async function grpcListRate(
  { grpcPort, apiKey }: Product,
  nextEmail: () => string,
  { seconds, concurrency }: { seconds: number; concurrency: number },
) {
  const session = open(grpcPort);
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  let calls = 0;
  async function keepCalling() {
    for (; elapsed() < seconds; calls++) await call(session, apiKey, "GetSubscriptions", [nextEmail()]);
  }
  await Promise.all(Array.from({ length: concurrency }, keepCalling)).finally(() => session.destroy());
  return calls / elapsed();
}
