// A gRPC client that shares nothing with the server: another library, and the contracts written out again.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { credentials, loadPackageDefinition, Metadata } from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "./product";

const reflection = (version: string) => `package grpc.reflection.${version};
  service ServerReflection { rpc ServerReflectionInfo(stream Question) returns (stream Answer); }
  message Question { oneof question { string file = 3; string symbol = 4; string extensions_of = 6; string list = 7; } }
  message Answer { Files files = 4; Services services = 6; Error error = 7; }
  message Files { repeated bytes descriptors = 1; }
  message Services { message Service { string name = 1; } repeated Service all = 1; }
  message Error { int32 code = 1; }`;

const CONTRACTS = [
  `package subscription;
  service SubscriptionService {
    rpc Subscribe(SubscribeRequest) returns (SubscribeResponse);
    rpc Confirm(TokenRequest) returns (MessageResponse);
    rpc Unsubscribe(TokenRequest) returns (MessageResponse);
    rpc GetSubscriptions(EmailRequest) returns (SubscriptionList);
    rpc NotInTheContract(EmailRequest) returns (MessageResponse);
  }
  message SubscribeRequest { string email = 1; string repo = 2; }
  message SubscribeResponse { string message = 1; }
  message TokenRequest { string token = 1; }
  message MessageResponse { string message = 1; }
  message EmailRequest { string email = 1; }
  message SubscriptionList { repeated Subscription subscriptions = 1; }
  message Subscription { string email = 1; string repo = 2; bool confirmed = 3; string last_seen_tag = 4; }`,

  `package grpc.health.v1;
  service Health { rpc Check(Request) returns (Response); rpc Watch(Request) returns (stream Response); }
  message Request { string service = 1; }
  message Response { enum Status { UNKNOWN = 0; SERVING = 1; NOT_SERVING = 2; SERVICE_UNKNOWN = 3; } Status status = 1; }`,

  reflection("v1"),
  reflection("v1alpha"),
];

const files = CONTRACTS.map((text) => {
  const file = path.join(temporaryFolder(), "contract.proto");
  writeFileSync(file, `syntax = "proto3"; ${text}`);
  return file;
});
const { subscription, grpc } = loadPackageDefinition(
  loadSync(files, { keepCase: true, defaults: true, enums: String }),
);

/** Clients for one test. A unary call resolves to its response, or to its error. */
export function connectGrpc({ grpcPort }) {
  function client(Service) {
    const made = new Service(`127.0.0.1:${grpcPort}`, credentials.createInsecure(), {
      "grpc.enable_http_proxy": 0,
    });
    onTestFinished(() => made.close());
    return made;
  }
  const [subscriptions, health] = [client(subscription.SubscriptionService), client(grpc.health.v1.Health)];
  const unary = (target, method, request, headers = {}) =>
    new Promise((resolve) =>
      target[method](request, Metadata.fromHttp2Headers(headers), (error, response) =>
        resolve(error ?? response),
      ),
    );

  return {
    call: (method, request, headers) => unary(subscriptions, method, request, headers),
    check: (service) => unary(health, "Check", { service }),
    /** The statuses told so far. */
    watch(service) {
      const told = [];
      const stream = health.Watch({ service });
      stream.on("data", ({ status }) => told.push(status)).on("error", () => {});
      onTestFinished(() => stream.cancel());
      return told;
    },
    /** Opens a stream, and returns what asks a question on it. */
    reflect(version) {
      const stream = client(grpc.reflection[version].ServerReflection).ServerReflectionInfo();
      stream.on("error", () => {});
      onTestFinished(() => stream.cancel());
      return (question) => new Promise((resolve) => stream.once("data", resolve).write(question));
    },
  };
}
