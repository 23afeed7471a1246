import { readdirSync } from "node:fs";
import { inPackage } from "@/bin/paths.mjs";
import { grpcCall } from "../grpc";
import type { Features } from "./feature";
import { token } from "./fill";
import type { Site } from "./site";

const PUBLIC = [
  ...["/", "/login", "/projects/github/acme/project-1", "/newsletters/1", "/newsletters/1/posts/1"],
  ...[`/login/${token("a", 1)}`, `/invite/${token("b", 1)}`, `/confirm/${token("c", 1)}`],
  ...[`/unsubscribe/${token("d", 1)}`, `/unsubscribe/${token("e", 1)}`, `/confirm/${token("f", 1)}`],
  ...["/feeds/projects/github/acme/project-1", "/newsletters/1/feed.xml", "/badge.svg"],
  ...["/health", "/ready", "/metrics", "/healthcheck", "/api/v1/healthcheck"],
  ...["/api-docs", "/api-docs/openapi.json", "/api-docs/swagger-ui.css"],
  ...["/slack/manifest", "/discord/install", "/chat/installed"],
];
const BY_KEY = [
  ...["/api/subscriptions?email=user-1@example.com", "/api/v1/projects/npm/package-2"],
  ...["/post/get/1", "/api/v1/posts/1", "/subscription/getUsersByTopicId/1", "/api/v1/users?topicId=1"],
];
const FILTERED = [
  ...["inbox?unread=true", "inbox?bump=major", "inbox?q=mend", "inbox?q=nothing", "following?q=project"],
  ...["deliveries?status=failed", "operator/suppressed?q=nothing", "operator/newsletters?q=nothing"],
];
const NEEDS: Record<string, string> = { brief: "?package=npm:package-2", post: "?topic=1&post=1" };

/** Pages and calls are found in the code and in the OpenAPI document, so that a new one is timed too. */
export async function readsOf({ product, ask, send, byKey }: Site): Promise<Features> {
  const pages = readdirSync(inPackage("app/dashboard"), { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("/page.tsx"))
    .map((file) => `/dashboard/${file.replace("/page.tsx", "")}`);
  const described: Record<string, { get?: object }> = JSON.parse(await ask("/api-docs/openapi.json")).paths;
  const calls = Object.keys(described).filter(
    (path) => /^\/api\/v1\/(?!projects|users|posts)/.test(path) && described[path]!.get,
  );
  const found = [...pages, ...calls].map(
    (path) => path.replace(/[{[]\w+[}\]]/g, "1") + (NEEDS[path.split("/").at(-1)!] ?? ""),
  );
  const feed = new URL(JSON.parse(await send("/api/v1/workspaces/1/feed")).url).pathname;

  const asCron = { authorization: `Bearer ${product.cronSecret}` };

  const getting = (paths: string[], init?: RequestInit) =>
    Object.fromEntries(paths.map((path) => [path.replace(/0{60,}1$/, "…"), () => ask(path, init)]));
  return {
    ...getting(PUBLIC, { headers: {} }),
    ...getting(BY_KEY, byKey),
    ...getting(["/senders", "/dashboard", ...found, ...FILTERED.map((page) => `/dashboard/1/${page}`)]),
    "a workspace's feed": () => ask(feed),
    "a rule's preview": () => send("/api/preview", { project: "acme/project-1" }),
    "gRPC GetSubscriptions": () => grpcCall(product, "GetSubscriptions", "user-1@example.com"),
    "gRPC Check": () => grpcCall(product, "/grpc.health.v1.Health/Check"),
    "a mail scanner's HEAD of both links": async () => {
      for (const link of [`confirm/${token("c", 1)}`, `unsubscribe/${token("d", 1)}`])
        await ask(`/api/${link}`, { method: "HEAD" });
    },
    "a call that does not exist, by each method": async () => {
      for (const method of ["GET", "POST", "PUT", "PATCH", "DELETE"])
        await ask("/api/nothing", { method, expected: /^404/ });
    },
    "an idle tick": () => ask("/api/cron/tick", { method: "POST", headers: asCron }),
    "an idle tick, by GET": () => ask("/api/cron/tick", { headers: asCron }),
  };
}
