import { connect, type ClientHttp2Session, type IncomingHttpHeaders } from "node:http2";
import type { Product } from "@/e2e/support/product";

/** An EmailRequest, framed. For an address under 128 bytes each length is one byte. */
function frame(email: string) {
  const text = Buffer.from(email);
  return Buffer.concat([Buffer.of(0, 0, 0, 0, text.length + 2, 0x0a, text.length), text]);
}

function getSubscriptions(session: ClientHttp2Session, apiKey: string, email: string) {
  return new Promise<void>((resolve, reject) => {
    let trailers: IncomingHttpHeaders = {};
    session
      .request({
        ":method": "POST",
        ":path": "/subscription.SubscriptionService/GetSubscriptions",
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
      .end(frame(email));
  });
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
  // The calls that an error affects fail with it too.
  const session = connect(`http://127.0.0.1:${grpcPort}`).on("error", () => {});
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  let calls = 0;
  async function keepCalling() {
    for (; elapsed() < seconds; calls++) await getSubscriptions(session, apiKey, nextEmail());
  }
  await Promise.all(Array.from({ length: concurrency }, keepCalling)).finally(() => session.destroy());
  return calls / elapsed();
}
