import { beforeEach, describe, expect, test } from "vitest";
import * as confirmRoute from "@/app/api/confirm/[token]/route";
import { POST } from "@/app/api/subscribe/route";
import { GET as listRoute } from "@/app/api/subscriptions/route";
import * as unsubscribeRoute from "@/app/api/unsubscribe/[token]/route";
import { call } from "@/e2e/support/routes";
import {
  advance,
  alerts,
  API_KEY,
  follow,
  github,
  resend,
  scan,
  send,
  tokenIn,
  useWorld,
} from "@/e2e/support/world";
import { MINUTE } from "@/lib/platform/clock";
import { configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";

useWorld();

const ADA = { email: "ada@example.com", repo: "acme/widget" };
const subscribe = (body = ADA, headers) => call(POST, { body, headers });
const list = (email = ADA.email, headers) => call(listRoute, { query: { email }, headers });
const useToken = (handler, token, headers = {}) => call(handler, { params: { token }, headers });
const rowCounts = () => Promise.all([db().address.count(), db().subscription.count(), db().delivery.count()]);

let repo;
beforeEach(() => {
  repo = github.addRepo("Acme/Widget");
});

test("subscribe, confirm, list and unsubscribe answer in Tag Whisperer's words", async () => {
  expect(await subscribe()).toMatchObject({
    status: 200,
    body: { message: "Subscription successful. Confirmation email sent." },
  });
  expect((await list()).body).toEqual([
    { ...ADA, repo: "Acme/Widget", confirmed: false, last_seen_tag: null },
  ]);
  await send();
  expect(resend.mails).toMatchObject([
    { to: [ADA.email], subject: "Confirm your subscription to Acme/Widget" },
  ]);

  for (let repeat = 0; repeat < 2; repeat++) {
    const reply = await useToken(confirmRoute.GET, tokenIn(resend.mails[0], "confirm"));
    expect(reply).toMatchObject({ status: 200, body: { message: "Subscription confirmed successfully" } });
  }
  repo.release("v1.0.0");
  await scan();
  expect((await list()).body).toMatchObject([{ confirmed: true, last_seen_tag: "v1.0.0" }]);
  expect(JSON.stringify(resend.mails)).not.toMatch(/\/api\/(confirm|unsubscribe)/);

  for (let repeat = 0; repeat < 2; repeat++) {
    const reply = await useToken(unsubscribeRoute.GET, tokenIn(alerts()[0], "unsubscribe"));
    expect(reply).toMatchObject({ status: 200, body: { message: "Unsubscribed successfully" } });
  }
  expect((await list()).body).toEqual([]);
  repo.release("v1.1.0");
  await scan();
  expect(alerts()).toHaveLength(1);

  expect((await useToken(confirmRoute.GET, tokenIn(resend.mails[0], "confirm"))).status).toBe(404);
  expect((await subscribe()).status).toBe(200);
});

describe("POST /api/subscribe", () => {
  const multipart = new FormData();
  for (const [name, value] of Object.entries(ADA)) multipart.set(name, value);

  test.each([
    ["a form", new URLSearchParams(ADA)],
    ["a multipart form", multipart],
    ["JSON with a byte-order mark", `\uFEFF${JSON.stringify(ADA)}`],
  ])("takes %s", async (_, body) => {
    expect((await subscribe(body)).status).toBe(200);
  });

  test.each([
    ["malformed JSON", '{"email":', "body"],
    ["no body", "", "body"],
    ["a list", [], "body"],
    ["no address", { repo: ADA.repo }, "email"],
    ["a 300-character address", { ...ADA, email: `${"a".repeat(288)}@example.com` }, "email"],
    ["two addresses", { ...ADA, email: "a@example.com,b@example.com" }, "email"],
    ["a header in the address", { ...ADA, email: "a@example.com\r\nBcc: b@example.com" }, "email"],
    ["a number for a repository", { ...ADA, repo: 7 }, "repo"],
    ["a repository with no owner", { ...ADA, repo: "widget" }, "repo"],
    ["a path for a repository", { ...ADA, repo: "acme/../users" }, "repo"],
  ])("refuses %s, names the field and changes nothing", async (_, body, field) => {
    expect(await subscribe(body)).toMatchObject({
      status: 400,
      body: { error: "Invalid input", details: [{ field, message: expect.any(String) }] },
    });
    expect([...(await rowCounts()), github.requests.length]).toEqual([0, 0, 0, 0]);
  });

  test("refuses a body over the limit, and states it", async () => {
    const reply = await subscribe({ ...ADA, padding: "x".repeat(200_000) });
    expect(reply).toMatchObject({ status: 413, body: { details: [{ message: "Send at most 100 KB." }] } });
  });

  test.each(["", "test-token"])(
    "answers alike for a missing, private or blocked repository (token %j)",
    async (token) => {
      configure({ GITHUB_TOKEN: token });
      github.addRepo("acme/private", { private: true }).release("v1.0.0");
      github.addRepo("acme/dmca").blocked = "dmca";
      github.addRepo("acme/tos").blocked = "tos";
      for (const name of ["missing", "private", "dmca", "tos"]) {
        const { status, body } = await subscribe({ ...ADA, repo: `acme/${name}` });
        expect([status, body]).toEqual([404, { error: "Repository not found on GitHub" }]);
      }
      expect([...(await rowCounts()), await db().project.count()]).toEqual([0, 0, 0, 0]);
    },
  );

  test("case variants are one subscription, whose confirmation is mailed again only so often", async () => {
    await subscribe();
    for (let repeat = 0; repeat < 6; repeat++) {
      expect(await subscribe({ email: " ADA@Example.com", repo: "ACME/widget" })).toMatchObject({
        status: 409,
        body: { error: "Already subscribed" },
      });
    }
    await send();
    expect(resend.mails).toHaveLength(3);
    await useToken(confirmRoute.GET, tokenIn(resend.mails[0], "confirm"));
    expect((await list("Ada@EXAMPLE.com")).body).toMatchObject([{ confirmed: true }]);
  });

  test("a confirmed subscription answers 409 and is not mailed", async () => {
    await follow(ADA.repo);
    expect((await subscribe()).status).toBe(409);
    await send();
    expect(resend.mails).toHaveLength(1);
  });

  test("fifty simultaneous first subscriptions all succeed, on one look-up", async () => {
    repo.release("v1.0.0");
    const replies = await Promise.all(
      Array.from({ length: 50 }, (_, n) => subscribe({ ...ADA, email: `u${n}@example.com` })),
    );
    expect(replies.map(({ status }) => status)).toEqual(Array(50).fill(200));
    expect(github.requests).toHaveLength(2);
    await send();
    const confirmed = await Promise.all(
      resend.mails.map((mail) => useToken(confirmRoute.GET, tokenIn(mail, "confirm"))),
    );
    expect(confirmed.map(({ status }) => status)).toEqual(Array(50).fill(200));
    expect(github.requests.length).toBeLessThanOrEqual(3);
  });

  test("of twenty simultaneous identical requests one succeeds", async () => {
    const replies = await Promise.all(Array.from({ length: 20 }, () => subscribe()));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, ...Array(19).fill(409)]);
  });

  test("GitHub's rate limit is 429 with its wait, and is not asked again meanwhile", async () => {
    Object.assign(github.quota.anonymous, { remaining: 0, resetAt: Date.now() + 10 * MINUTE });
    for (let repeat = 0; repeat < 2; repeat++) {
      const { status, body, headers } = await subscribe();
      expect([status, body]).toEqual([429, { error: "Rate limit exceeded. Try later." }]);
      expect(Number(headers.get("retry-after"))).toBeCloseTo(600, -2);
    }
    expect(github.requests).toHaveLength(1);
  });

  test.each([500, "drop", "garbled"])("GitHub failing (%s) is 503, and is not remembered", async (fault) => {
    github.fail(fault);
    expect((await subscribe()).status).toBe(503);
    expect((await subscribe()).status).toBe(200);
  });

  test("a look-up serves for ten minutes", async () => {
    await subscribe();
    github.requests.length = 0;
    advance(9 * MINUTE);
    await subscribe({ ...ADA, email: "bo@example.com" });
    expect(github.requests).toEqual([]);
    advance(2 * MINUTE);
    repo.remove();
    expect((await subscribe({ ...ADA, email: "cy@example.com" })).status).toBe(404);
  });
});

describe("the key", () => {
  test.each([{}, { "x-api-key": "wrong" }, { authorization: "Bearer wrong" }])(
    "is needed to subscribe or list: %j",
    async (headers) => {
      for (const reply of [await subscribe(ADA, headers), await list(ADA.email, headers)]) {
        expect(reply).toMatchObject({ status: 401, body: { error: "Unauthorized: invalid API key" } });
      }
    },
  );

  test("may be a bearer token", async () => {
    expect((await list(ADA.email, { authorization: `Bearer ${API_KEY}` })).status).toBe(200);
  });

  test("matches nothing while unset", async () => {
    configure({ API_KEY: "" });
    expect((await list(ADA.email, { "x-api-key": "" })).status).toBe(401);
  });

  test("is not needed with OPEN_API", async () => {
    configure({ OPEN_API: "true" });
    expect([(await subscribe(ADA, {})).status, (await list(ADA.email, {})).status]).toEqual([200, 200]);
  });
});

test.each(["", "nobody"])("listing %j is an invalid email", async (email) => {
  expect(await list(email)).toMatchObject({ status: 400, body: { error: "Invalid email" } });
});

describe.each([
  ["confirm", confirmRoute],
  ["unsubscribe", unsubscribeRoute],
])("GET /api/%s/{token}", (page, route) => {
  test.each([
    ["abc", 400, "Invalid token"],
    ["A".repeat(64), 400, "Invalid token"],
    ["a".repeat(64), 404, "Token not found"],
  ])("%s is %i", async (token, status, error) => {
    expect(await useToken(route.GET, token)).toMatchObject({ status, body: { error } });
  });

  test("does not act for a browser, for HEAD, or with the other kind of token", async () => {
    await follow(ADA.repo, "bo@example.com");
    repo.release("v1.0.0");
    await subscribe();
    await scan();
    const tokens = {
      confirm: tokenIn(resend.mailsTo(ADA.email)[0], "confirm"),
      unsubscribe: tokenIn(alerts()[0], "unsubscribe"),
    };
    const before = await db().subscription.findMany({ orderBy: { id: "asc" } });

    const browser = await useToken(route.GET, tokens[page], {
      accept: "text/html,application/xhtml+xml,*/*;q=0.8",
    });
    expect([browser.status, browser.headers.get("location")]).toEqual([303, `/${page}/${tokens[page]}`]);
    expect((await useToken(route.HEAD, tokens[page])).status).toBe(200);
    expect((await useToken(route.GET, tokens[page === "confirm" ? "unsubscribe" : "confirm"])).status).toBe(
      404,
    );
    expect(await db().subscription.findMany({ orderBy: { id: "asc" } })).toEqual(before);

    expect(
      (await useToken(route.GET, tokens[page], { accept: "application/json, text/html;q=0.5" })).status,
    ).toBe(200);
    expect(await db().subscription.findMany({ orderBy: { id: "asc" } })).not.toEqual(before);
  });
});
