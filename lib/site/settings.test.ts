import { Code } from "@connectrpc/connect";
import { expect, test } from "vitest";
import { GET as getProject } from "@/app/api/v1/projects/[source]/[...name]/route";
import { storeProject, storeSubscription } from "@/e2e/support/inbox";
import { createMember } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import {
  advance,
  follow,
  github,
  operator,
  resend,
  scan,
  send,
  tokenIn,
  useWorld,
  visitor,
} from "@/e2e/support/world";
import { subscriptions as grpc } from "@/lib/grpc/subscriptions";
import { DAY } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { previewProject } from "@/lib/projects/preview";
import { confirm } from "@/lib/subscriptions/confirm";
import { subscribeOnPage, subscribeToRepository } from "@/lib/subscriptions/subscribe";
import { changeSettings } from "./change-settings";
import { viewSettings } from "./view-settings";

useWorld({ OPEN_API: "true" });
const email = "ada@example.com";

const keyless = (project) => [
  () => previewProject(visitor(), { project }),
  () => subscribeToRepository(visitor(), { repo: project, email }),
  () => subscribeOnPage(visitor(), { project, email }, "browser"),
];

test.each([
  ["siteName", { siteName: "Two\nlines" }],
  ["siteName", { siteName: "x".repeat(61) }],
  ["replyTo", { replyTo: "nobody" }],
  ["signUpDomains", { signUp: "domains" }],
  ["signUpDomains", { signUpDomains: ["not a domain"] }],
  ["listedProjects", { publicSubscribing: "listed" }],
  ["listedProjects", { siteName: "Changed", listedProjects: ["acme/missing"] }],
])("a wrong %s is named, and nothing changes: %j", async (field, change) => {
  const before = await viewSettings(operator);
  await expect(changeSettings(operator, change)).rejects.toMatchObject({ extra: { details: [{ field }] } });
  expect(await viewSettings(operator)).toEqual(before);
});

test("a change leaves the other settings alone", async () => {
  await changeSettings(operator, { signUp: "domains", signUpDomains: ["@Example.com", "example.com"] });
  expect(await changeSettings(operator, { siteName: " Acme " })).toMatchObject({
    siteName: "Acme",
    signUpDomains: ["example.com"],
  });
});

test("a list limits every keyless way, at no cost upstream, and outlasts tidying", async () => {
  for (const name of ["acme/listed", "acme/other"]) github.addRepo(name);
  await changeSettings(operator, {
    publicSubscribing: "listed",
    listedProjects: ["https://github.com/acme/listed"],
  });
  advance(8 * DAY);
  await scan();
  const requests = github.requests.length;
  for (const way of keyless("acme/other")) await expect(way()).rejects.toMatchObject({ code: "not_listed" });
  expect(github.requests).toHaveLength(requests);
  for (const way of keyless("Acme/Listed")) await way();
});

test("turned off, it still takes the key and the links already mailed", async () => {
  github.addRepo("acme/widget");
  await changeSettings(operator, { publicSubscribing: "off" });
  for (const way of keyless("acme/widget"))
    await expect(way()).rejects.toMatchObject({ code: "subscribing_off" });
  await subscribeToRepository(operator, { repo: "acme/widget", email });
  await send();
  await confirm(visitor(), tokenIn(resend.mails[0], "confirm"));
});

test("a project's releases are closed to strangers as its subscribing is", async () => {
  for (const name of ["acme/listed", "acme/other"]) {
    github.addRepo(name);
    await follow(name);
  }
  const status = async (name, headers) =>
    (await call(getProject, { params: { source: "github", name: ["acme", name] }, headers })).status;
  const toStrangers = () => Promise.all(["Listed", "other", "unknown"].map((name) => status(name, {})));
  expect(await toStrangers()).toEqual([200, 200, 404]);
  await changeSettings(operator, { publicSubscribing: "listed", listedProjects: ["acme/listed"] });
  expect(await toStrangers()).toEqual([200, 403, 403]);
  await changeSettings(operator, { publicSubscribing: "off" });
  expect(await toStrangers()).toEqual([403, 403, 403]);
  expect(await status("other", { "x-api-key": (await createMember()).apiKey })).toBe(200);
});

test("a list limits gRPC's Subscribe", async () => {
  for (const name of ["acme/listed", "acme/other"]) github.addRepo(name);
  await changeSettings(operator, { publicSubscribing: "listed", listedProjects: ["acme/listed"] });
  const subscribe = (repo) => grpc.subscribe({ email, repo }, { requestHeader: new Headers() });
  await expect(subscribe("acme/other")).rejects.toMatchObject({ code: Code.PermissionDenied });
  await subscribe("acme/listed");
});

test("a listed project stays listed when it is merged with its former name", async () => {
  github.addRepo("acme/before").rename("acme/after");
  await follow("acme/after");
  await changeSettings(operator, { publicSubscribing: "listed", listedProjects: ["acme/after"] });
  // As an import leaves it: known by name alone. Its check merges the listed row into it.
  const { id } = await storeProject("acme/before", [], { followedSince: new Date(), dueAt: new Date() });
  const importedFor = await db().destination.create({ data: { channel: "email", target: "b@example.com" } });
  await storeSubscription(importedFor.id, { id });
  await scan();
  expect(await db().installation.findFirst()).toMatchObject({ listedProjects: [id] });
  expect(await viewSettings(operator)).toMatchObject({ listedProjects: ["acme/after"] });
});
