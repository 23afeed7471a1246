import { afterAll, afterEach, expect, test } from "vitest";
import { startGitHub } from ".";

const github = await startGitHub();
afterAll(github.close);
afterEach(github.reset);

const post = (query, variables = {}, headers = { authorization: "bearer test-token" }) =>
  fetch(`${github.url}/graphql`, { method: "POST", headers, body: JSON.stringify({ query, variables }) });
const ask = async (query, variables) => (await post(query, variables)).json();
const askRepo = (fields) => ask(`{ repository(owner: "a", name: "b") { ${fields} } }`);

function batch(count, fields) {
  const aliases = Array.from(
    { length: count },
    (_, n) => `r${n}: repository(owner: "a", name: "${n}") { ...F }`,
  );
  return `{ rateLimit { cost remaining } ${aliases.join(" ")} } fragment F on Repository { ${fields} }`;
}

const releases = "releases(first: 10) { nodes { tagName } }";
const refs = 'refs(refPrefix: "refs/tags/", first: 10) { nodes { name } }';
const assets = "releases(first: 5) { nodes { releaseAssets(first: 10) { nodes { name } } } }";

test.each([
  [100, releases, 1],
  [100, `${releases} ${refs}`, 2],
  [50, `${releases} ${refs}`, 1],
  [25, `${releases} ${refs}`, 1],
  [100, `${assets} ${refs}`, 7],
])("%i repositories with %s cost %i", async (repositories, fields, cost) => {
  const { data } = await ask(batch(repositories, fields));
  expect(data.rateLimit).toEqual({ cost, remaining: 5000 - cost });
  expect(github.requests).toMatchObject([{ kind: "graphql", repositories, points: cost }]);
});

test.each([
  ["tagName", 'Cannot query field "tagName" on type "Repository"'],
  ["releases(first: 1, orderBy: { field: PUBLISHED_AT, direction: DESC }) { totalCount }", "PUBLISHED_AT"],
  ["releases { nodes { id } }", "You must provide a `first` or `last`"],
  ["releases(first: 101) { nodes { id } }", "limit of 1 to 100"],
  ["forkCount", "does not model Repository.forkCount"],
])("%s is an error", async (fields, message) => {
  github.addRepo("a/b");
  for (let round = 0; round < 2; round++)
    expect((await askRepo(fields)).errors[0].message).toContain(message);
});

test("releases come in the order asked for, page by page", async () => {
  const repo = github.addRepo("a/b");
  for (const year of [2021, 2023, 2022]) repo.release(`v${year}`, { publishedAt: `${year}-01-01` });
  const query = `query ($after: String) { repository(owner: "A", name: "B") {
    releases(first: 2, after: $after, orderBy: { field: CREATED_AT, direction: DESC }) {
      totalCount nodes { tagName isLatest } pageInfo { hasNextPage endCursor } } } }`;

  const first = (await ask(query)).data.repository.releases;
  expect(first).toMatchObject({ totalCount: 3, pageInfo: { hasNextPage: true } });
  expect(first.nodes).toEqual([
    { tagName: "v2023", isLatest: true },
    { tagName: "v2022", isLatest: false },
  ]);
  const second = (await ask(query, { after: first.pageInfo.endCursor })).data.repository.releases;
  expect(second).toMatchObject({ nodes: [{ tagName: "v2021" }], pageInfo: { hasNextPage: false } });
});

test("tags sort by commit date or by name, and an annotated one wraps its commit", async () => {
  const repo = github.addRepo("a/b");
  repo.tag("a", { commitDate: "2022-01-01", annotated: true });
  repo.tag("b", { commitDate: "2021-01-01" });
  const last = (
    field,
  ) => `refs(refPrefix: "refs/tags/", last: 1, orderBy: { field: ${field}, direction: ASC }) {
    edges { node { name target { __typename ... on Tag { target { ... on Commit { committedDate } } } } } } }`;
  const { data } = await askRepo(`byDate: ${last("TAG_COMMIT_DATE")} byName: ${last("ALPHABETICAL")}`);
  expect(data.repository.byName.edges).toEqual([{ node: { name: "b", target: { __typename: "Commit" } } }]);
  expect(data.repository.byDate.edges).toEqual([
    { node: { name: "a", target: { __typename: "Tag", target: { committedDate: "2022-01-01T00:00:00Z" } } } },
  ]);
});

test.each([
  (repo) => repo.release("v2", { draft: true }),
  (repo) => repo.edit("v1", { body: "Edited" }),
  (repo) => repo.replaceAssets("v1"),
  (repo) => repo.deleteRelease("v1"),
  (repo) => repo.tag("bare"),
  (repo) => repo.deleteTag("bare"),
  (repo) => repo.rename("c/d"),
  (repo) => (repo.private = true),
  (repo) => (repo.archived = true),
  (repo) => (repo.stars = 1),
  (repo) => (repo.description = "New"),
])("a repeated query sees the change %s", async (change) => {
  const repo = github.addRepo("a/b");
  repo.release("v1", { assets: ["app.zip"] });
  repo.tag("bare");
  const fields = `nameWithOwner isPrivate isArchived stargazerCount description releases(first: 5) { totalCount }
    release(tagName: "v1") { description releaseAssets(first: 5) { nodes { id } } }
    refs(refPrefix: "refs/tags/", first: 5) { nodes { target { oid } } }`;
  const before = await askRepo(fields);
  expect(await askRepo(fields)).toEqual(before);
  change(repo);
  const after = await askRepo(fields);
  expect(after.errors).toBeUndefined();
  expect(after).not.toEqual(before);
});

test("one repository's error leaves the others their data", async () => {
  github.addRepo("a/0");
  github.addRepo("a/2").ipAllowList = true;
  github.addRepo("a/3");
  github.fail({ repository: "A/3", type: "SERVICE_UNAVAILABLE" });
  await ask(batch(1, "name"));

  const { data, errors } = await ask(batch(4, "name"));
  expect(data).toMatchObject({ r0: { name: "0" }, r1: null, r2: null, r3: null });
  expect(errors).toMatchObject([
    { type: "NOT_FOUND", path: ["r1"] },
    { type: "FORBIDDEN", path: ["r2"] },
    { type: "SERVICE_UNAVAILABLE", path: ["r3"] },
  ]);
});

test.each(["RATE_LIMITED", "RATE_LIMIT"])("a spent budget is HTTP 200 with %s", async (type) => {
  github.graphqlLimitType = type;
  github.quota.graphql.remaining = 0;
  const reply = await post(batch(1, "name"));
  expect([reply.status, reply.headers.get("x-ratelimit-remaining")]).toEqual([200, "0"]);
  expect(await reply.json()).toEqual({ errors: [expect.objectContaining({ type })] });
});

test("a query can be too large, unauthenticated or refused", async () => {
  github.graphqlTimeoutAbove = 25;
  await post(batch(25, "name"));
  await post(batch(26, "name"));
  await post(batch(1, "name"), {}, {});
  github.graphqlRefused = true;
  await post(batch(1, "name"));
  expect(github.requests.map(({ status }) => status)).toEqual([200, 502, 401, 403]);
});
