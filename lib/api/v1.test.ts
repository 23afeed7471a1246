import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { POST as tick } from "@/app/api/cron/tick/route";
import { GET as project } from "@/app/api/v1/projects/[source]/[...name]/route";
import { POST as subscribe } from "@/app/api/v1/subscriptions/route";
import { createMember } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import { advance, API_KEY, follow, github, resend, send, useWorld } from "@/e2e/support/world";
import { SECOND } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { projectView } from "@/lib/projects/view-project";
import { openApiDocument } from "./openapi";
import { define, done } from "./v1/define";

useWorld();

const getProject = (name, query) =>
  call(project, { params: { source: "github", name: name.split("/") }, query, headers: {} });

test("a subscription takes the operator's key, even with OPEN_API", async () => {
  configure({ OPEN_API: "true" });
  github.addRepo("Acme/Widget");
  const body = { project: "github:acme/widget", email: "ada@example.com" };
  expect((await call(subscribe, { body, headers: {} })).status).toBe(401);
  expect((await call(subscribe, { body })).body).toEqual({ ...body, project: "github:Acme/Widget" });
  await send();
  expect(resend.mails).toHaveLength(1);
});

test("one user has four changes under way at most, and holds up nobody else", async () => {
  const [ada, bob] = [await createMember(), await createMember("bob@example.com")];
  const started = [];
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const run = ({ email }) => (started.push(email), held);
  const { handler } = define({ method: "post", path: "/held", tag: "", summary: "", reply: done, run });
  const ask = ({ apiKey }) => call(handler, { body: "", headers: { "x-api-key": apiKey } });
  const asked = Array(6).fill(ada).map(ask);
  await vi.waitUntil(() => started.length >= 4, { timeout: 20_000 });
  asked.push(ask(bob));
  await vi.waitUntil(() => started.includes("bob@example.com"), { timeout: 20_000 });
  expect(started).toHaveLength(5);
  release();
  expect((await Promise.all(asked)).map(({ status }) => status)).toEqual(Array(7).fill(200));
});

test.each([
  [{ bump: "huge" }, "rule.bump"],
  [{ range: "eighteen" }, "rule.range"],
  [{ include: "(" }, "rule.include"],
  [{ exclude: "(a{30}){30}" }, "rule.exclude"],
  [{ prerelease: true }, "rule"],
])("the rule %j is refused by field", async (rule, field) => {
  const { body } = await call(subscribe, {
    body: { project: "acme/widget", email: "ada@example.com", rule },
  });
  expect(body.details).toMatchObject([{ field }]);
});

test("a known project lists its releases, newest first", async () => {
  const repo = github.addRepo("Acme/Widget");
  for (const tag of ["v1.0.0", "v2.0.0", "v1.1.0", "cli/v0.1.0", "v2.1.0-rc.1"]) {
    advance(SECOND);
    repo.release(tag);
  }
  await follow("acme/widget");
  const { body } = await getProject("acme/WIDGET", { limit: "4" });
  expect(projectView.parse(body)).toEqual(body);
  expect(body).toMatchObject({
    source: "github",
    name: "Acme/Widget",
    latest: "v2.0.0",
    releases: [
      { tag: "v2.1.0-rc.1", stream: "", prerelease: true, rolling: false, withdrawn: false },
      { tag: "cli/v0.1.0", stream: "cli", bump: null },
      { tag: "v1.1.0", bump: "minor", backport: true },
      { tag: "v2.0.0", bump: "major", backport: false, publishedAt: expect.stringMatching(/Z$/) },
    ],
  });
  expect((await getProject("acme/widget", { limit: "101" })).status).toBe(400);
});

test("an unknown project is 404, and costs no look-up", async () => {
  github.addRepo("acme/widget");
  expect([(await getProject("acme/widget")).status, (await getProject("acme")).status]).toEqual([404, 404]);
  expect(github.requests).toEqual([]);
});

test.each([
  ["right", "Bearer right", 200],
  ["right", "Bearer wrong", 401],
  ["right", `Bearer ${API_KEY}`, 401],
  ["", "Bearer ", 401],
  ["", "Bearer undefined", 401],
])("with CRON_SECRET %j, the tick answers %j with %i", async (secret, authorization, status) => {
  configure({ CRON_SECRET: secret });
  expect((await call(tick, { headers: { authorization } })).status).toBe(status);
});

test("the OpenAPI document has every route", () => {
  const INTERNAL = [
    "/api/{unknown}",
    "/api/preview",
    "/api/auth/signin/{provider}",
    "/api/auth/callback/{provider}",
  ];
  const routes = readdirSync("app/api", { recursive: true })
    .filter((file) => file.endsWith("route.ts"))
    .map((file) => `/api/${file.replace("/route.ts", "").replace(/\[(?:\.\.\.)?(\w+)\]/g, "{$1}")}`)
    .filter((path) => !INTERNAL.includes(path));
  const { paths } = openApiDocument();
  expect(
    Object.keys(paths)
      .filter((path) => path.startsWith("/api/"))
      .sort(),
  ).toEqual(routes.sort());
  expect(paths["/api/subscribe"].post.requestBody.content["application/json"].schema).toMatchObject({
    required: ["email", "repo"],
    properties: { email: { type: "string" }, repo: { type: "string" } },
  });
});
