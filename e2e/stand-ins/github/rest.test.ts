import { once } from "node:events";
import { get as httpGet } from "node:http";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { startGitHub } from ".";

const github = await startGitHub({ tokens: ["one", "two"] });
afterAll(github.close);
afterEach(() => {
  github.reset();
  vi.useRealTimers();
});

const get = (path, token = "one", headers = {}) =>
  fetch(new URL(path, github.url), {
    redirect: "manual",
    headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
  });
const json = async (path, token) => (await get(path, token)).json();
const status = async (path, token) => (await get(path, token)).status;
const tags = async (path, token) => (await json(path, token)).map((item) => item.tag_name ?? item.name);

test("releases are listed by commit date, tags by name, and latest is the publisher's choice", async () => {
  const repo = github.addRepo("Acme/Widget");
  repo.release("v3.0.0", { draft: true, createdAt: "2020-01-01" });
  repo.release("v2.0.0", { publishedAt: "2020-02-01T10:00:00.789Z" });
  repo.release("v1.9.1", { publishedAt: "2020-03-01", makeLatest: false });
  repo.release("v10.0.0-rc1", { publishedAt: "2020-04-01", prerelease: true });

  expect(await tags("/repos/acme/widget/releases")).toEqual(["v10.0.0-rc1", "v1.9.1", "v2.0.0", "v3.0.0"]);
  expect(await tags("/repos/acme/widget/releases", null)).not.toContain("v3.0.0");
  expect(await tags("/repos/acme/widget/tags")).toEqual(["v2.0.0", "v10.0.0-rc1", "v1.9.1"]);
  expect(await json("/repos/acme/widget/releases/latest")).toMatchObject({
    published_at: "2020-02-01T10:00:00Z",
  });
  expect(await status("/repos/acme/widget/releases/tags/v3.0.0")).toBe(404);

  repo.publish("v3.0.0");
  expect(await json("/repos/acme/widget/releases/latest")).toMatchObject({
    tag_name: "v3.0.0",
    draft: false,
  });
  repo.release("v3.0.1");
  expect(await json("/repos/acme/widget/releases/latest")).toMatchObject({ tag_name: "v3.0.1" });
});

test("a recorded release is served as it is", async () => {
  const dates = { created_at: "2019-10-03T00:46:29Z", published_at: "2019-10-03T00:57:23Z" };
  const recorded = {
    id: 7,
    tag_name: "@a/b@1+x",
    name: null,
    draft: false,
    prerelease: false,
    extra: 1,
    ...dates,
  };
  github.addRepo("a/b").release(recorded);
  expect(await json(`/repos/a/b/releases/tags/${encodeURIComponent("@a/b@1+x")}`)).toEqual(recorded);
});

test("Link leads through 1,000 releases and no further", async () => {
  const repo = github.addRepo("a/b");
  for (let n = 0; n < 1001; n++) repo.release(`v${n}`);
  expect(await json("/repos/a/b/releases")).toHaveLength(30);

  const seen = new Set();
  let reply = await get("/repos/a/b/releases?per_page=500");
  while (reply.ok) {
    for (const release of await reply.json()) seen.add(release.id);
    reply = await get(/<([^>]+)>; rel="next"/.exec(reply.headers.get("link"))[1]);
  }
  expect([seen.size, reply.status, github.requests.length]).toEqual([1000, 422, 12]);
});

test("a former name redirects until it is taken again", async () => {
  const repo = github.addRepo("old/name");
  repo.rename("new/name");
  const moved = await get("/repos/old/name/tags?per_page=5");
  expect(moved.status).toBe(301);
  expect(moved.headers.get("location")).toBe(`${github.url}/repositories/${repo.id}/tags?per_page=5`);

  const squatter = github.addRepo("old/name");
  expect(await json("/repos/old/name")).toMatchObject({ id: squatter.id });
  expect(await json(`/repositories/${repo.id}`)).toMatchObject({ full_name: "new/name" });
  repo.remove();
  expect(await status("/repos/new/name")).toBe(404);
});

test.each([
  [{ private: true }, 200, 404],
  [{ blocked: "dmca" }, 451, 451],
  [{ blocked: "tos" }, 403, 403],
  [{ ipAllowList: true }, 403, 200],
])("%o answers a token %i and a stranger %i", async (state, withToken, without) => {
  Object.assign(github.addRepo("a/b"), state);
  expect([await status("/repos/a/b"), await status("/repos/a/b", null)]).toEqual([withToken, without]);
});

test("a caller needs a User-Agent, and any token must be valid", async () => {
  const [bare] = await once(httpGet(`${github.url}/rate_limit`), "response");
  expect(bare.statusCode).toBe(403);
  expect(await json("/rate_limit", "wrong")).toMatchObject({ status: "401", message: "Bad credentials" });
});

test("an ETag belongs to its token, and a 304 is free only with one", async () => {
  const repo = github.addRepo("a/b");
  const path = "/repos/a/b/releases";
  const etagFor = async (token) => ({ "if-none-match": (await get(path, token)).headers.get("etag") });
  const [mine, anonymous] = [await etagFor("one"), await etagFor(null)];
  await get(path, "one", mine);
  await get(path, null, anonymous);
  await get(path, "two", mine);
  repo.release("v1");
  await get(path, "one", mine);
  const outcomes = github.requests.slice(2).map(({ status, points }) => `${status} for ${points}`);
  expect(outcomes).toEqual(["304 for 0", "304 for 1", "200 for 1", "200 for 1"]);
});

test("a spent budget refuses only its own callers, until its hour is over", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: 1_000_000 });
  github.addRepo("a/b");
  for (let n = 0; n < 60; n++) expect(await status("/repos/a/b", null)).toBe(200);
  const refused = await get("/repos/a/b", null);
  expect(refused.status).toBe(403);
  expect(Object.fromEntries(refused.headers)).toMatchObject({
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": "4600",
  });
  expect((await get("/repos/a/b")).headers.get("x-ratelimit-remaining")).toBe("4999");
  expect((await json("/rate_limit", null)).rate).toMatchObject({ limit: 60, used: 60 });
  vi.setSystemTime(4_600_000);
  expect(await status("/repos/a/b", null)).toBe(200);
});

test("a fault strikes the requests it is meant for, as often as asked", async () => {
  github.addRepo("a/b");
  github.fail(502, { times: 2, when: ({ path }) => path.endsWith("/tags") });
  for (const path of ["", "/tags", "/tags", "/tags"]) await get(`/repos/a/b${path}`);
  expect(github.requests.map(({ status }) => status)).toEqual([200, 502, 502, 200]);

  const lift = github.fail({ secondaryLimit: 429, retryAfter: 30 }, { times: Infinity });
  expect((await get("/repos/a/b")).headers.get("retry-after")).toBe("30");
  expect((await json("/repos/a/b")).message).toContain("secondary rate");
  lift();
  expect(await status("/repos/a/b")).toBe(200);
});

test("connections drop, garble, run on and stall", async () => {
  for (const fault of ["drop", "garbled", "endless", "stall"]) github.fail(fault);
  await expect(get("/rate_limit")).rejects.toThrow("fetch failed");
  await expect(json("/rate_limit")).rejects.toThrow(SyntaxError);

  let bytes = 0;
  for await (const chunk of (await get("/rate_limit")).body) if ((bytes += chunk.length) > 20e6) break;
  expect(bytes).toBeGreaterThan(20e6);

  const stalled = get("/rate_limit");
  await vi.waitUntil(() => github.requests.length === 4);
  expect(await status("/rate_limit")).toBe(200);
  github.reset();
  await expect(stalled).rejects.toThrow("fetch failed");
});
