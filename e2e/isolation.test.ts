// Walks every call and page of the dashboard, found in the code, so that a new one cannot be forgotten.
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { z } from "zod";
import { dashboardCalls } from "@/lib/api/v1";
import { db } from "@/lib/platform/db";
import { createMember, startDashboard } from "./support/dashboard";
import { signedInBy } from "./support/members";
import { addReaders, addTopic } from "./support/readers";

const site = await startDashboard();
afterAll(() => site.stop());

const filesIn = (folder, name) =>
  readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(name));

/** A user whose workspace has one of everything that has an id. */
async function furnished() {
  const mark = `m${randomBytes(6).toString("hex")}`;
  const { workspaceId, user, cookie, apiKey } = await createMember(`${mark}@example.com`);
  const [createdAt, expiresAt] = [new Date(), new Date(Date.now() + 3_600_000)];
  const make = async (model, data) => Number((await db()[model].create({ data })).id);

  const name = `acme/${mark}`;
  const projectId = await make("project", {
    source: "github",
    key: name,
    name,
    url: site.github.url,
    checkedAt: createdAt,
  });
  const releaseId = await make("release", {
    projectId,
    tag: "v1.0.0",
    url: site.github.url,
    notes: mark,
    publishedAt: createdAt,
  });
  const target = `${mark}-team@example.com`;
  const addressId = await make("address", { email: target, allowanceFullAt: createdAt });
  const destinationId = await make("destination", {
    workspaceId,
    addressId,
    channel: "email",
    target,
    own: false,
    verifiedAt: createdAt,
  });
  const subscriptionId = await make("subscription", {
    projectId,
    destinationId,
    status: "active",
    confirmedAt: createdAt,
  });
  // Only now, as tidying unfollows a project that has no subscription.
  await db().project.update({ where: { id: projectId }, data: { followedSince: createdAt } });
  const eventId = await make("event", {
    projectId,
    releaseId,
    kind: "released",
    subject: "v1.0.0",
    at: createdAt,
  });
  const owed = {
    workspaceId,
    destinationId,
    subscriptionId,
    eventId,
    key: mark,
    channel: "email",
    kind: "event",
    createdAt,
  };
  const topicId = (await addTopic({ workspaceId, name: mark })).id;
  await addReaders(topicId, 1);
  const stackId = await make("stack", { workspaceId, name: mark, pace: {}, createdAt });
  const listed = { stackId, source: "npm", key: mark, name: mark };
  await make("dependency", {
    ...{ ...listed, version: "1.0.0", direct: true, floating: false, heard: false },
    ...{ since: createdAt, lookUp: "missing" },
  });
  const ids = {
    stackId,
    findingId: await make("finding", {
      ...{ ...listed, kind: "withdrawn", subject: "1.0.0", versions: ["1.0.0"], ranges: [""] },
      ...{ detail: { kind: "withdrawn" }, createdAt },
    }),
    topicId,
    postId: await make("post", { topicId, title: mark, content: mark, status: "draft", createdAt }),
    readerId: (await db().reader.findFirstOrThrow({ where: { topicId } })).id,
    readerImportId: await make("readerImport", { topicId, total: 0, createdAt, finishedAt: createdAt }),
    ...{ workspaceId, projectId, releaseId, addressId, destinationId, subscriptionId, userId: user.id },
    deliveryId: await make("delivery", { ...owed, status: "failed", settledAt: createdAt }),
    invitationId: await make("invitation", {
      workspaceId,
      email: target,
      role: "member",
      tokenHash: randomBytes(32),
      expiresAt,
    }),
    installId: await make("chatInstall", { workspaceId, channel: "slack", teamId: mark, name: mark }),
    importId: await make("import", { workspaceId, request: { label: mark }, createdAt }),
    apiKeyId: (await db().apiKey.findFirstOrThrow({ where: { workspaceId } })).id,
  };
  return {
    ids,
    mark,
    byCookie: signedInBy(cookie),
    byKey: { "x-api-key": apiKey },
  };
}

function idOf(ids, name) {
  const id = ids[name.replace(/s$/, "")];
  if (!id) throw new Error(`Add a ${name} to furnished().`);
  return name.endsWith("s") ? [id] : id;
}

const inPath = (path) => [...path.matchAll(/[{[](\w+)[}\]]/g)].map(([, name]) => name);
const fillPath = (path, ids) => path.replace(/[{[](\w+)[}\]]/g, (_, name) => idOf(ids, name));

/** The ids that a schema takes in any of its forms, each with the fixed values that choose its first. */
function idFields(schema) {
  const described = schema ? z.toJSONSchema(schema, { io: "input" }) : {};
  const fields = [described, ...(described.anyOf ?? described.oneOf ?? [])].flatMap(({ properties = {} }) => {
    const fixed = Object.entries(properties).filter(([, field]) => "const" in field);
    const form = Object.fromEntries(fixed.map(([name, field]) => [name, field.const]));
    return Object.keys(properties)
      .filter((name) => /Ids?$/.test(name))
      .map((name) => ({ name, form }));
  });
  return fields.filter(({ name }, index) => fields.findIndex((field) => field.name === name) === index);
}

/** Makes a call with its example, and these ids wherever the example or `field` names one. */
async function attempt({ method, path, body }, ids, headers, field) {
  const example = { ...body?.meta().example, ...(body && field?.form) };
  const named = [
    ...Object.keys(example).filter((name) => /Ids?$/.test(name)),
    ...(field ? [field.name] : []),
  ];
  const input = { ...example, ...Object.fromEntries(named.map((name) => [name, idOf(ids, name)])) };
  const url = site.url + fillPath(path, ids) + (body ? "" : `?${new URLSearchParams(input)}`);
  const response = await fetch(url, {
    method: method.toUpperCase(),
    headers,
    body: body && JSON.stringify(input),
  });
  return { status: response.status, text: await response.text() };
}

const [victim, intruder] = [await furnished(), await furnished()];
const callsUnder = (prefix) =>
  dashboardCalls
    .filter(({ path }) => path.startsWith(prefix))
    .map((call) => [`${call.method} ${call.path}`, call]);

test("every handler under /api/v1 is one of the calls walked here, or needs no workspace", () => {
  const handlers = filesIn("app/api/v1", "route.ts").flatMap((file) => {
    const path = `/api/v1/${file.replace("/route.ts", "").replace(/\[(\w+)\]/g, "{$1}")}`;
    const methods = readFileSync(`app/api/v1/${file}`, "utf8").match(/\b(GET|POST|PUT|PATCH|DELETE)\b/g);
    return methods.map((method) => `${method.toLowerCase()} ${path}`);
  });
  const walked = ["workspaces/{workspaceId}", "topics/{topicId}", "operator"]
    .flatMap((area) => callsUnder(`/api/v1/${area}`))
    .map(([name]) => name);
  const others = handlers.filter((name) => !walked.includes(name));
  expect(others.filter((name) => name.includes("{"))).toEqual([
    "get /api/v1/posts/{id}",
    "get /api/v1/projects/{source}/[...name]",
  ]);
  expect(handlers).toEqual(expect.arrayContaining(walked));
});

test("the dashboard has no Server Action, which would be a way in that is not walked", () => {
  const sources = ["app", "components", "lib"].flatMap((folder) =>
    [...filesIn(folder, ".ts"), ...filesIn(folder, ".tsx")].map((file) => `${folder}/${file}`),
  );
  const actions = sources.filter((file) => /^\s*["']use server["']/m.test(readFileSync(file, "utf8")));
  expect(actions.filter((file) => !file.startsWith("app/(site)/"))).toEqual([]);
});

const ownedCalls = ["workspaces/{workspaceId}", "topics/{topicId}"].flatMap((area) =>
  callsUnder(`/api/v1/${area}`),
);

test.each(ownedCalls)("%s", async (_, call) => {
  const statuses = async (ids, field) =>
    Promise.all(
      [intruder.byCookie, intruder.byKey].map(
        async (headers) => (await attempt(call, ids, headers, field)).status,
      ),
    );
  expect(await statuses(victim.ids)).toEqual([404, 404]);
  expect((await attempt(call, victim.ids, {})).status).toBe(401);

  // Each id in turn is the victim's, while the workspace and the other ids are the intruder's own.
  const inItsPath = inPath(call.path)
    .slice(1)
    .map((name) => [name]);
  for (const [name, field] of [
    ...inItsPath,
    ...idFields(call.body ?? call.query).map((field) => [field.name, field]),
  ]) {
    const foreign = name.replace(/s$/, "");
    expect([name, await statuses({ ...intruder.ids, [foreign]: victim.ids[foreign] }, field)]).toEqual([
      name,
      [404, 404],
    ]);
  }

  // The same call finds what is the caller's own, so the 404s above were not for some other reason.
  const owner = await furnished();
  site.github.addRepo(`acme/${owner.mark}`);
  const { status, text } = await attempt(call, owner.ids, owner.byCookie);
  expect([status, text]).not.toEqual([404, '{"error":"Not found"}']);
  expect(status).not.toBe(401);
});

test.each(callsUnder("/api/v1/operator"))("%s is not there for others", async (_, call) => {
  for (const headers of [intruder.byCookie, intruder.byKey])
    expect((await attempt(call, victim.ids, headers)).status).toBe(404);
});

test.each(filesIn("app/dashboard", "page.tsx").filter((file) => file.includes("[")))(
  "the page %s",
  async (file) => {
    const open = async (ids, headers, query = "") => {
      const url = `${site.url}/dashboard/${fillPath(file.replace("/page.tsx", ""), ids)}${query}`;
      const response = await fetch(url, { headers, redirect: "manual" });
      return {
        status: response.status,
        leaks: (await response.text()).includes(victim.mark),
        to: response.headers.get("location"),
      };
    };
    expect(await open(victim.ids, intruder.byCookie)).toMatchObject({ status: 404, leaks: false });
    // A navigation inside the app asks for the page without its layouts.
    expect(await open(victim.ids, { ...intruder.byCookie, rsc: "1" })).toMatchObject({ leaks: false });
    expect(await open(victim.ids, {})).toMatchObject({ to: expect.stringMatching(/^\/login/), leaks: false });
    expect((await open(intruder.ids, intruder.byCookie)).status).toBeOneOf(
      file.includes("operator") ? [404] : [200, 307],
    );
    for (const [name, id] of Object.entries(victim.ids)) {
      expect([name, await open(intruder.ids, intruder.byCookie, `?${name}=${id}`)]).toMatchObject([
        name,
        { leaks: false },
      ]);
    }
  },
);

test("a broken escape in a path is refused, for pages and calls alike", async () => {
  for (const path of ["/confirm/%zz", "/api/unsubscribe/%E0%A4%A"])
    expect([path, (await fetch(site.url + path)).status]).toEqual([path, 400]);
});

test("links in mail and in the log lead somewhere for those whom they concern", async () => {
  const { ids, mark, byCookie } = await furnished();
  const open = (path, headers) => fetch(site.url + path, { headers });
  const recipient = await createMember(`${mark}-team@example.com`);
  const managing = await open("/dashboard?from=mail", signedInBy(recipient.cookie));
  expect([managing.url, await managing.text()]).toEqual([
    `${site.url}/senders`,
    expect.stringContaining(`acme/${mark}`),
  ]);
  expect((await open("/dashboard?from=mail", byCookie)).url).toMatch(/\/inbox$/);

  await db().subscription.delete({ where: { id: ids.subscriptionId } });
  const release = (workspaceId) => `/dashboard/${workspaceId}/inbox?releaseId=${ids.releaseId}`;
  expect(await (await open(release(ids.workspaceId), byCookie)).text()).toContain("No longer in the inbox");
  expect((await open(release(intruder.ids.workspaceId), intruder.byCookie)).status).toBe(404);
});

test("a cookie does not act for another site's page, and a workspace's key is not the operator's", async () => {
  const call = dashboardCalls.find(({ method, path }) => method === "post" && path.endsWith("/api-keys"));
  for (const from of [
    { "sec-fetch-site": "cross-site" },
    { "sec-fetch-site": "same-site" },
    { origin: "https://other.example" },
  ]) {
    expect((await attempt(call, intruder.ids, { ...intruder.byCookie, ...from })).status).toBe(403);
  }
  const operator = await createMember("operator@example.com", { isOperator: true });
  const asKey = { headers: { "x-api-key": operator.apiKey } };
  expect((await fetch(`${site.url}/api/subscriptions?email=operator@example.com`, asKey)).status).toBe(401);
  expect((await fetch(`${site.url}/api/v1/operator/status`, asKey)).status).toBe(404);
});
