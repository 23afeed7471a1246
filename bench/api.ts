import autocannon from "autocannon";
import type { Product } from "@/e2e/support/product";
import { grpcListRate } from "./grpc";
import { seedProjects } from "./projects";
import { figure, heading, median } from "./report";
import { withRig, type Rig } from "./rig";

const [ADDRESSES, EACH, PROJECTS] = [100_000, 10, 1000];

async function addMillionSubscriptions({ query }: Rig) {
  await query(`WITH address AS (
      INSERT INTO "Address" (email, "allowanceFullAt") SELECT 'reader-' || n || '@example.com', 'epoch' FROM generate_series(1, ${ADDRESSES}) n RETURNING *
    ), destination AS (
      INSERT INTO "Destination" (channel, target, "addressId") SELECT 'email', email, id FROM address RETURNING id
    )
    INSERT INTO "Subscription" ("projectId", "destinationId", status, "confirmedAt")
    SELECT 1 + (id * 31 + n * 97) % ${PROJECTS}, id, 'active', 'epoch' FROM generate_series(1, ${EACH}) n, destination`);
  await query("VACUUM ANALYZE");
}

let counter = 0;
const someReader = () => `reader-${1 + ((++counter * 7919) % ADDRESSES)}@example.com`;

async function load(product: Product, next: () => autocannon.Request) {
  const result = await autocannon({
    url: product.url,
    connections: 32,
    duration: 5,
    headers: { "x-api-key": product.apiKey, "content-type": "application/json" },
    requests: [{ setupRequest: (request) => ({ ...request, ...next() }) }],
  });
  if (result.non2xx || result.errors) throw new Error(`${result.non2xx + result.errors} requests failed.`);
  return { rate: result.requests.total / result.duration, p99: result.latency.p99 };
}

export const api = () =>
  withRig(async (rig) => {
    heading("The API, with a million subscriptions and 32 connections");
    const names = (await seedProjects(rig, PROJECTS, () => 2)).map((repo) => repo.fullName);
    await addMillionSubscriptions(rig);
    rig.resend.keepBodies = false;
    const product = await rig.start();

    const calls = {
      empty: () => load(product, () => ({ path: "/health" })),
      list: () => load(product, () => ({ path: `/api/subscriptions?email=${someReader()}` })),
      grpc: async () => ({
        rate: await grpcListRate(product, someReader, { seconds: 5, concurrency: 32 }),
        p99: NaN,
      }),
      subscribe: () =>
        load(product, () => ({
          method: "POST",
          path: "/api/subscribe",
          body: JSON.stringify({ email: `new-${++counter}@example.com`, repo: names[counter % PROJECTS] }),
        })),
    };
    // In turns, so that drift hits all alike. The first round warms up.
    const rounds: Record<keyof typeof calls, Awaited<ReturnType<typeof load>>>[] = [];
    for (let round = 0; round < 4; round++) {
      rounds.push({
        empty: await calls.empty(),
        list: await calls.list(),
        grpc: await calls.grpc(),
        subscribe: await calls.subscribe(),
      });
      await product.tick();
    }
    const of = (call: keyof typeof calls, field: "rate" | "p99" = "rate") =>
      median(rounds.slice(1).map((round) => round[call][field]));

    figure("an empty route handler (/health)", of("empty"), "a second");
    figure("GET /api/subscriptions", of("list"), "a second");
    figure("  share of the empty route", (of("list") / of("empty")) * 100, "%", { atLeast: 70 });
    figure("  p99, against the empty route's", of("list", "p99") / of("empty", "p99"), "times", {
      atMost: 2,
    });
    figure("gRPC GetSubscriptions", of("grpc"), "a second");
    figure("  against REST", of("grpc") / of("list"), "times", { atLeast: 1 });
    figure("POST /api/subscribe, its mail being sent meanwhile", of("subscribe"), "a second");
    figure("  share of the empty route", (of("subscribe") / of("empty")) * 100, "%", { atLeast: 50 });
  });
