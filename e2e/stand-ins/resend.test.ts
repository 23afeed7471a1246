import { once } from "node:events";
import { request } from "node:http";
import { Resend } from "resend";
import { afterAll, afterEach, beforeEach, expect, test, vi } from "vitest";
import { startResend } from "./resend";

const resend = await startResend();
const sdk = new Resend("re_test", { baseUrl: resend.url });
afterAll(resend.close);
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => {
  resend.reset();
  vi.useRealTimers();
});

const mail = (to = "ada@example.com") => ({
  from: "Bell <bell@example.com>",
  to,
  subject: "Hi",
  html: "<p>Hi</p>",
});
const send = (options) => sdk.emails.send(mail(), options);
const advance = (ms) => vi.setSystemTime(Date.now() + ms);

test("an accepted mail is kept, without its body if so asked", async () => {
  const { data } = await sdk.emails.send({ ...mail(), headers: { "X-Test": "1" } });
  resend.keepBodies = false;
  await send();
  expect(resend.mailsTo("ADA@example.com")).toMatchObject([
    { id: data.id, html: "<p>Hi</p>", headers: { "X-Test": "1" }, at: Date.now() },
    { to: ["ada@example.com"], subject: "Hi", html: "" },
  ]);
});

test("a caller needs the key and a User-Agent", async () => {
  const headers = { authorization: "Bearer re_test" };
  const [bare] = await once(request(`${resend.url}/emails`, { method: "POST", headers }).end(), "response");
  expect(bare.statusCode).toBe(403);
  resend.apiKey = "re_rotated";
  expect((await send()).error).toMatchObject({ statusCode: 403, name: "invalid_api_key" });
});

test("a bad address fails a strict batch, and only itself in a permissive one", async () => {
  resend.rejects = ["gone@example.com"];
  const batch = ["nonsense", "a@example.com", "gone@example.com", "b@example.com"].map(mail);
  expect((await sdk.batch.send(batch)).error).toMatchObject({ statusCode: 422, name: "validation_error" });
  expect(resend.mails).toEqual([]);

  const { data } = await sdk.batch.send(batch, { batchValidation: "permissive" });
  expect(data.errors.map(({ index }) => index)).toEqual([0, 2]);
  expect(data.data).toEqual(["a", "b"].map((name) => ({ id: resend.mailsTo(`${name}@example.com`)[0].id })));

  resend.strictOnly = true;
  expect((await sdk.batch.send(batch, { batchValidation: "permissive" })).error.statusCode).toBe(422);
});

test("a batch holds at most 100", async () => {
  expect((await sdk.batch.send(Array(101).fill(mail()))).error.statusCode).toBe(422);
  expect((await sdk.batch.send(Array(100).fill(mail()))).data.data).toHaveLength(100);
});

test("a key repeats the first reply for 24 hours, and refuses another body", async () => {
  const key = { idempotencyKey: "k" };
  const first = await send(key);
  advance(86_399_999);
  expect((await send(key)).data).toEqual(first.data);
  expect((await sdk.emails.send(mail("b@example.com"), key)).error.name).toBe("invalid_idempotent_request");
  expect(resend.mails).toHaveLength(1);
  advance(1);
  await send(key);
  expect(resend.mails).toHaveLength(2);
});

test("a key is busy until its first request is answered", async () => {
  let meanwhile;
  resend.onMail = async () => (meanwhile = await send({ idempotencyKey: "k" }));
  await send({ idempotencyKey: "k" });
  expect(meanwhile.error).toMatchObject({ statusCode: 409, name: "concurrent_idempotent_requests" });
});

test("the eleventh request in a second is told to wait", async () => {
  for (let left = 9; left >= 0; left--) expect((await send()).headers["ratelimit-remaining"]).toBe(`${left}`);
  expect(await send()).toMatchObject({
    error: { name: "rate_limit_exceeded" },
    headers: { "retry-after": "1" },
  });
  advance(1000);
  expect((await send()).error).toBeNull();
});

test("the daily quota refuses until the next day", async () => {
  resend.dailyQuota = 1;
  await send();
  expect((await send()).error).toMatchObject({ statusCode: 429, name: "daily_quota_exceeded" });
  advance(86_400_000);
  expect((await send()).error).toBeNull();
});

test.each([
  [429, 429, 0],
  [500, 500, 0],
  ["drop", null, 0],
  ["stall", null, 0],
  [{ afterAccepting: 500 }, 500, 1],
  [{ afterAccepting: "drop" }, null, 1],
  [{ afterAccepting: "stall" }, null, 1],
])(
  "%j gives status %s with %i accepted, and a retry leaves one copy",
  async (fault, statusCode, accepted) => {
    resend.fail(fault);
    const caller = new AbortController();
    const attempt = send({ idempotencyKey: "k", signal: caller.signal });
    await vi.waitUntil(() => resend.requests.length === 1);
    if ((fault.afterAccepting ?? fault) === "stall") caller.abort();
    expect((await attempt).error.statusCode).toBe(statusCode);
    expect(resend.mails).toHaveLength(accepted);

    const { data } = await send({ idempotencyKey: "k" });
    expect(resend.mails).toMatchObject([{ id: data.id }]);
  },
);
