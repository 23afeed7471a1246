import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect as connectHttp2 } from "node:http2";
import { connect } from "node:net";
import { promisify } from "node:util";
import { fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import { status } from "@grpc/grpc-js";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { withDatabase } from "@/bin/database/connect";
import { startGitHub } from "./stand-ins/github";
import { startResend } from "./stand-ins/resend";
import { serve, serveOutside } from "./support/commands";
import { createDatabase, databaseUrl } from "./support/database";
import { connectGrpc } from "./support/grpc";
import { startProduct } from "./support/product";
import { tokenIn } from "./support/subscribers";

const [github, resend] = await Promise.all([startGitHub(), startResend()]);
afterAll(() => Promise.all([github.close(), resend.close()]));

const KEY = { "x-api-key": "operator-key" };
const SETTINGS = {
  API_KEY: KEY["x-api-key"],
  SCHEDULER: "external",
  GITHUB_API_URL: github.url,
  GITHUB_TOKEN: "test-token",
  RESEND_BASE_URL: resend.url,
  RESEND_API_KEY: "re_test",
};
const SERVICES = [
  "subscription.SubscriptionService",
  "grpc.health.v1.Health",
  "grpc.reflection.v1.ServerReflection",
  "grpc.reflection.v1alpha.ServerReflection",
];
const ADA = { email: "ada@example.com", repo: "acme/widget" };

const eventually = (read) => expect.poll(read, { timeout: 30_000 });

const start = (settings) => serveOutside({ ...SETTINGS, ...settings });

describe("a running product", () => {
  let product;
  beforeAll(async () => {
    product = await startProduct(SETTINGS);
    return product.stop;
  });

  /** Tag Whisperer's four calls, made by any client that gives a response as an object. */
  async function walkThrough(call, email, repo, tagField) {
    const upstream = github.addRepo(repo);
    const mail = async (index) => {
      await eventually(() => resend.mailsTo(email).length).toBeGreaterThan(index);
      return resend.mailsTo(email)[index];
    };
    const list = async () => (await call("GetSubscriptions", { email }, KEY)).subscriptions;

    expect(await call("Subscribe", { email, repo }, KEY)).toEqual({
      message: "Subscription successful. Confirmation email sent.",
    });
    expect(await list()).toEqual([{ email, repo, confirmed: false, [tagField]: "" }]);
    expect(await call("Confirm", { token: tokenIn(await mail(0), "confirm") })).toEqual({
      message: "Subscription confirmed successfully",
    });
    upstream.release("v1.10");
    await product.tick({ all: true });
    expect(await list()).toEqual([{ email, repo, confirmed: true, [tagField]: "v1.10" }]);
    expect(await call("Unsubscribe", { token: tokenIn(await mail(1), "unsubscribe") })).toEqual({
      message: "Unsubscribed successfully",
    });
    expect(await list()).toEqual([]);
  }

  test("subscribes, confirms, lists and unsubscribes, at the address in its banner", async () => {
    expect(product.output()).toMatch(new RegExp(`gRPC +127.0.0.1:${product.grpcPort}\n`));
    await walkThrough(connectGrpc(product).call, ADA.email, ADA.repo, "last_seen_tag");
  });

  test("does the same for grpcurl, which knows only what reflection tells it", async ({ skip }) => {
    skip(!!spawnSync("grpcurl", ["-version"]).error, "grpcurl is not installed");
    const grpcurl = async (flags, ...words) =>
      (
        await promisify(execFile)("grpcurl", [
          "-plaintext",
          ...flags,
          `127.0.0.1:${product.grpcPort}`,
          ...words,
        ])
      ).stdout;
    async function call(method, request, headers = {}) {
      const flags = Object.entries(headers).flatMap((header) => ["-H", header.join(": ")]);
      return JSON.parse(
        await grpcurl(
          [...flags, "-emit-defaults", "-d", JSON.stringify(request)],
          `${SERVICES[0]}/${method}`,
        ),
      );
    }

    expect((await grpcurl([], "list")).trim().split("\n")).toEqual(SERVICES.toSorted());
    expect(await grpcurl([], "describe")).toContain("rpc GetSubscriptions ( .subscription.EmailRequest )");
    expect(await grpcurl([], "describe", "subscription.Subscription")).toContain("string last_seen_tag = 4;");
    expect(JSON.parse(await grpcurl([], "grpc.health.v1.Health/Check"))).toEqual({ status: "SERVING" });
    await walkThrough(call, "grace@example.com", "acme/gadget", "lastSeenTag");
    await expect(call("Subscribe", { ...ADA, email: "ada" }, KEY)).rejects.toThrow(
      /InvalidArgument[^]*"field": "email"/,
    );
  });

  test.each([
    ["Subscribe", "UNAUTHENTICATED", "Unauthorized: invalid API key", ADA, {}],
    ["GetSubscriptions", "UNAUTHENTICATED", "Unauthorized: invalid API key", ADA, { "x-api-key": "guess" }],
    ["Subscribe", "INVALID_ARGUMENT", "Invalid input", {}, KEY],
    ["Subscribe", "NOT_FOUND", "Repository not found on GitHub", { ...ADA, repo: "acme/nothing" }, KEY],
    ["GetSubscriptions", "INVALID_ARGUMENT", "Invalid email", { email: "a\0@example.com" }, KEY],
    ["Confirm", "INVALID_ARGUMENT", "Invalid token", { token: "abc" }, {}],
    ["Confirm", "NOT_FOUND", "Token not found", { token: "a".repeat(64) }, {}],
    ["Unsubscribe", "INVALID_ARGUMENT", "Invalid token", {}, {}],
    ["Unsubscribe", "NOT_FOUND", "Token not found", { token: "a".repeat(64) }, {}],
    ["Confirm", "RESOURCE_EXHAUSTED", expect.stringContaining("102400"), { token: "a".repeat(102_400) }, {}],
    [
      "Confirm",
      "RESOURCE_EXHAUSTED",
      expect.stringContaining("102400"),
      { token: "a".repeat(3_000_000) },
      {},
    ],
    ["NotInTheContract", "UNIMPLEMENTED", expect.any(String), {}, KEY],
  ])("answers %s with %s (%#)", async (method, code, details, request, headers) => {
    expect(await connectGrpc(product).call(method, request, headers)).toMatchObject({
      code: status[code],
      details,
    });
  });

  test("takes a bearer token, and tells a repeat from an outage", async () => {
    const { call } = connectGrpc(product);
    const subscribe = (repo) =>
      call("Subscribe", { email: "joan@example.com", repo }, { authorization: "Bearer operator-key" });
    github.addRepo("acme/twice");
    expect((await subscribe("acme/twice")).code).toBeUndefined();
    expect((await subscribe("acme/twice")).code).toBe(status.ALREADY_EXISTS);
    onTestFinished(github.fail(502, { times: Infinity }));
    expect((await subscribe("acme/other")).code).toBe(status.UNAVAILABLE);
  });

  test("refuses a request whose authority is no host, and serves the next", async () => {
    const session = connectHttp2(`http://127.0.0.1:${product.grpcPort}`);
    onTestFinished(() => session.destroy());
    const stream = session.request({
      ":method": "POST",
      ":path": "/grpc.health.v1.Health/Check",
      ":authority": "a:b",
    });
    expect((await once(stream.end(), "response"))[0][":status"]).toBe(400);
    expect(await connectGrpc(product).check("")).toEqual({ status: "SERVING" });
  });

  test.each(["v1", "v1alpha"])("describes itself by reflection %s", async (version) => {
    const ask = connectGrpc(product).reflect(version);
    const filesFor = async (question) =>
      (await ask(question)).files.descriptors.map(
        (bytes) => fromBinary(FileDescriptorProtoSchema, bytes).package,
      );

    expect((await ask({ list: "" })).services.all.map(({ name }) => name)).toEqual(SERVICES);
    for (const symbol of [SERVICES[0], `${SERVICES[0]}.Confirm`, "subscription.TokenRequest"]) {
      expect(await filesFor({ symbol })).toEqual(["subscription"]);
    }
    expect(await filesFor({ file: "subscription.proto" })).toEqual(["subscription"]);
    expect(await filesFor({ symbol: SERVICES[3] })).toEqual([
      "grpc.reflection.v1alpha",
      "grpc.reflection.v1",
    ]);
    for (const question of [
      { symbol: `${SERVICES[0]}.Other` },
      { file: "other.proto" },
      { extensions_of: "a.B" },
    ]) {
      expect((await ask(question)).error).toEqual({ code: status.NOT_FOUND });
    }
  });
});

test.each([
  ["its socket's address, whatever it claims", {}, status.RESOURCE_EXHAUSTED],
  ["the address that a trusted proxy gives", { TRUSTED_PROXIES: "127.0.0.1" }, status.NOT_FOUND],
])("a keyless client is throttled by %s", async (_, settings, code) => {
  const { call } = connectGrpc(await start({ OPEN_API: "true", ...settings }));
  const lookUp = (from, name) =>
    call("Subscribe", { ...ADA, repo: `acme/missing-${name}` }, { "x-forwarded-for": `203.0.113.${from}` });
  for (let name = 0; name < 30; name++) expect((await lookUp(1, name)).code).toBe(status.NOT_FOUND);

  const refusal = await lookUp(1, "again");
  expect(refusal.code).toBe(status.RESOURCE_EXHAUSTED);
  expect(refusal.metadata.get("retry-after")).toEqual([expect.stringMatching(/^[1-9]\d*$/)]);
  expect((await lookUp(2, "again")).code).toBe(code);
});

test("health follows the database, and an unforeseen error shows no cause", async () => {
  const database = await createDatabase();
  onTestFinished(database.drop);
  const name = new URL(database.url).pathname.slice(1);
  const administer = (statement) =>
    withDatabase(databaseUrl("postgres"), (client) => client.query(statement));
  const { call, check, watch } = connectGrpc(await serve({ ...SETTINGS, DATABASE_URL: database.url }));
  const [told, toldOfOther] = [watch(""), watch("other.Service")];
  expect(await check(SERVICES[0])).toEqual({ status: "SERVING" });
  expect((await check("other.Service")).code).toBe(status.NOT_FOUND);
  await eventually(() => told).toEqual(["SERVING"]);

  await administer(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await administer(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${name}'`);
  await eventually(() => told).toEqual(["SERVING", "NOT_SERVING"]);
  expect(await check("")).toEqual({ status: "NOT_SERVING" });
  expect(await call("GetSubscriptions", ADA, KEY)).toMatchObject({
    code: status.INTERNAL,
    details: "Internal server error",
  });

  await administer(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  await eventually(() => told).toEqual(["SERVING", "NOT_SERVING", "SERVING"]);
  expect(toldOfOther).toEqual(["SERVICE_UNKNOWN"]);
});

test("shutdown answers the call under way, tells watchers, and waits for no idle client", async () => {
  // With the 10 s of grace made endless, a shutdown that waited for any of these would never end.
  const endlessGrace =
    "const real = setTimeout; globalThis.setTimeout = (run, ms, ...rest) => real(run, ms === 10000 ? 1e9 : ms, ...rest)";
  const product = await start({
    NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(endlessGrace)}`,
  });
  const { call, watch, reflect } = connectGrpc(product);
  const told = watch("");
  await reflect("v1")({ list: "" });
  const silent = connect({ port: product.grpcPort, host: "127.0.0.1", allowHalfOpen: true }).on(
    "error",
    () => {},
  );
  onTestFinished(() => void silent.destroy());
  await eventually(() => told).toEqual(["SERVING"]);

  github.addRepo("acme/slow");
  github.latency.base = 2000;
  onTestFinished(() => void (github.latency.base = 0));
  const underWay = call("Subscribe", { ...ADA, repo: "acme/slow" }, KEY);
  await eventually(() => github.requests.at(-1)?.names).toEqual(["acme/slow"]);

  expect(await product.stop()).toBe(0);
  expect(await underWay).toEqual({ message: expect.stringContaining("Subscription successful") });
  expect(told).toEqual(["SERVING", "NOT_SERVING"]);
});
