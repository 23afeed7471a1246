import fc from "fast-check";
import { RE2JS } from "re2js";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { isStorable, mixOf, SEEDED } from "@/e2e/support/fuzz";
import { createMember } from "@/e2e/support/members";
import {
  advance,
  alerts,
  github,
  npm,
  projectRow,
  resend,
  scan,
  send,
  tokenIn,
  told,
  useWorld,
  visitor,
} from "@/e2e/support/world";
import { ago, DAY, fromNow, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { withdrawConsent } from "@/lib/destinations/verify";
import { hashToken } from "@/lib/platform/secrets";
import { matches } from "@/lib/rules/pattern";
import { ruleSchema } from "@/lib/rules/schema";
import { subscribeOnPage } from "@/lib/subscriptions/subscribe";
import { undoUnsubscribe, unsubscribe } from "@/lib/subscriptions/unsubscribe";
import { semver } from "@/lib/versions";
import { createWorkspace } from "@/lib/workspaces/workspaces";
import { editFollowing } from "./edit-following";
import { follow } from "./follow";
import { listFollowing } from "./list-following";
import { previewFollowing } from "./preview-following";

vi.mock("./limits", async (original) => ({
  ...(await original<object>()),
  MOST_SUBSCRIPTIONS: 3,
  MOST_PER_OWNER: 4,
}));

useWorld({ GITHUB_TOKEN: "test-token" });

let ada;
beforeEach(async () => void (ada = await createMember()));

const add = (projects, rest = {}) => follow(ada.actor, ada.workspaceId, { projects, ...rest });
const edit = (input) => editFollowing(ada.actor, ada.workspaceId, input);
const list = (query = {}) => listFollowing(ada.actor, ada.workspaceId, query);
const names = async (query) => (await list(query)).items.map(({ project }) => project.name);

async function followed(name, rest = {}, daysAgo = 1) {
  const repo = github.addRepo(name);
  repo.release("v1.0.0", { publishedAt: ago(daysAgo * DAY) });
  await add(name, rest);
  advance(SECOND);
  return repo;
}

async function ship(repo, tag) {
  repo.release(tag);
  await scan();
  advance(SECOND);
}

test("one project is followed at once, silently, and its mail can unsubscribe", async () => {
  const repo = await followed("acme/tool");
  expect(await add("https://github.com/ACME/tool", { rule: { bump: "major" } })).toMatchObject({
    outcome: "already",
  });
  await ship(repo, "v1.1.0");
  await ship(repo, "v2.0.0-rc.1");
  expect(told()).toEqual(["v1.1.0"]);
  expect((await list()).items).toMatchObject([{ lastRelease: "v2.0.0-rc.1" }]);

  await unsubscribe(tokenIn(alerts()[0], "unsubscribe"));
  expect(await names()).toEqual([]);
  expect(await add("acme/tool")).toEqual({ outcome: "added", project: "acme/tool" });
});

test("what names no public project is refused", async () => {
  github.addRepo("acme/secret", { private: true });
  for (const name of ["acme/secret", "acme/missing"]) {
    await expect(add(name)).rejects.toMatchObject({ code: "repository_not_found" });
  }
  const tooMany = Array.from({ length: 1001 }, (_, index) => `a/b${index}`).join(" ");
  for (const text of ["", "no names here", tooMany]) {
    await expect(add(text)).rejects.toMatchObject({ extra: { details: [{ field: "projects" }] } });
  }
});

test("another workspace's ids are not found, and an unverified destination is refused", async () => {
  await followed("acme/tool");
  const [{ id }] = (await list()).items;
  const bob = await createMember("bob@example.com");
  for (const attempt of [
    () => editFollowing(bob.actor, bob.workspaceId, { action: "delete", subscriptionIds: [id] }),
    () => previewFollowing(bob.actor, bob.workspaceId, { subscriptionId: id }),
    () => add("acme/tool", { destinationId: bob.emailId }),
    () => edit({ action: "move", subscriptionIds: [id], destinationId: bob.emailId }),
    () => list({ destinationId: bob.emailId }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: "not_found" });
  }
  await editFollowing(bob.actor, bob.workspaceId, { action: "delete", filter: {} });
  expect(await names()).toEqual(["acme/tool"]);

  await db().destination.update({ where: { id: ada.emailId }, data: { verifiedAt: null } });
  await expect(add("acme/tool", { destinationId: ada.emailId })).rejects.toMatchObject({
    code: "invalid_input",
  });
});

test("pausing cancels what is queued, and resuming hears from then on", async () => {
  const repos = [await followed("acme/one"), await followed("acme/two")];
  repos[0].release("v1.1.0");
  await makeDue();
  expect(await scanDue(fromNow(5 * SECOND))).toMatchObject({ owed: 1 });
  expect(await edit({ action: "pause", filter: {} })).toEqual({ changed: 2, unchanged: 0 });
  expect(await projectRow("acme/one")).toMatchObject({ followedSince: null, dueAt: null });

  repos[1].release("v1.2.0");
  advance(2 * SECOND);
  await edit({ action: "resume", filter: { status: "paused" } });
  await ship(repos[1], "v1.3.0");
  expect(told()).toEqual(["v1.3.0"]);
});

test("a rule applies to all that match the filter, and deleting stops the checks", async () => {
  const [one, two] = [await followed("acme/one"), await followed("other/two")];
  await edit({ action: "rule", rule: { bump: "major", tags: true }, filter: { q: "ACME" } });
  expect(await projectRow("acme/one")).toMatchObject({ wantsTags: true });
  await ship(one, "v1.1.0");
  await ship(two, "v1.2.0");
  expect(told()).toEqual(["v1.2.0"]);

  await edit({ action: "delete", filter: { q: "one" } });
  expect(await names()).toEqual(["other/two"]);
  expect(await projectRow("acme/one")).toMatchObject({ dueAt: null, wantsTags: false });
});

test("a move takes the old address's links away, and leaves alone what is there already", async () => {
  const repo = await followed("acme/one");
  await followed("acme/two");
  await add("acme/two", { destinationId: ada.inboxId });
  await ship(repo, "v1.1.0");
  const move = (destinationId, filter) => edit({ action: "move", destinationId, filter });

  expect(await move(ada.inboxId, { destinationId: ada.emailId })).toEqual({ changed: 1, unchanged: 1 });
  await expect(unsubscribe(tokenIn(alerts()[0], "unsubscribe"))).rejects.toMatchObject({
    code: "token_not_found",
  });
  await ship(repo, "v1.2.0");
  await move(ada.emailId, { q: "one" });
  await ship(repo, "v1.3.0");
  await send();
  expect(told()).toEqual(["v1.1.0", "v1.3.0"]);
  await unsubscribe(tokenIn(alerts()[1], "unsubscribe"));
  expect(await names({ q: "one" })).toEqual([]);
});

test("the list pages in each order, across destinations", async () => {
  await followed("acme/b", {}, 1);
  await followed("acme/c", { destinationId: ada.inboxId }, 3);
  await followed("acme/a", {}, 2);
  for (const [sort, order] of Object.entries({ added: "acb", name: "abc", released: "bac" })) {
    const first = await list({ sort, limit: 2 });
    const rest = await list({ sort, limit: 2, after: first.next });
    expect([...first.items, ...rest.items].map(({ project }) => project.name.at(-1)).join("")).toBe(order);
    expect(rest).toMatchObject({ next: null, total: 3 });
  }
  expect((await list({ q: "acme/c" })).total).toBe(1);
  await expect(list({ after: "1:x" })).rejects.toMatchObject({ code: "invalid_input" });
});

test("a project is delayed for as long as its registry's rate limit lasts", async () => {
  await followed("acme/tool");
  npm.addPackage("gizmo").publish("1.0.0");
  await add("npm:gizmo");
  npm.fail({ retryAfter: 600 });
  await scan();
  expect(await list({ health: "delayed" })).toMatchObject({
    items: [{ project: { name: "gizmo" }, delayedUntil: expect.any(String) }],
    total: 1,
  });
  advance(601 * SECOND);
  expect(await names({ health: "ok" })).toEqual(["gizmo", "acme/tool"]);
});

test("a project that is gone shows no history", async () => {
  const repo = await followed("acme/tool");
  const [{ id }] = (await list({ health: "ok" })).items;
  const preview = () =>
    previewFollowing(ada.actor, ada.workspaceId, { subscriptionId: id, rule: { range: "2.x" } });
  expect((await preview()).preview.releases).toMatchObject([{ tag: "v1.0.0", heldBy: "range" }]);

  repo.private = true;
  await scan();
  expect((await list({ health: "gone" })).items).toMatchObject([{ lastRelease: null, lastReleaseAt: null }]);
  expect(await preview()).toEqual({ preview: null });
});

test("a full workspace takes no more", async () => {
  for (const name of ["acme/a", "acme/b", "acme/c"]) await followed(name);
  await edit({ action: "pause", filter: { q: "b" } });
  await expect(followed("acme/d")).rejects.toMatchObject({
    extra: { details: [{ message: expect.stringContaining("at most") }] },
  });
});

const BOBS_LINK = "b".repeat(64);

async function addBob() {
  const data = { workspaceId: ada.workspaceId, channel: "email", target: "bob@example.com", own: false };
  return (
    await db().destination.create({
      data: { ...data, verifiedAt: new Date(), verifyTokenHash: hashToken(BOBS_LINK) },
    })
  ).id;
}

test("a move takes waiting alerts along, and an old address's retry never carries the new one's", async () => {
  const repo = await followed("acme/widget");
  resend.rejects = ["ada@example.com"];
  await ship(repo, "v2.0.0");
  resend.rejects = [];
  repo.release("v3.0.0");
  await makeDue();
  await scanDue(fromNow(10 * SECOND));
  await edit({ action: "move", filter: {}, destinationId: await addBob() });
  await db().delivery.updateMany({
    where: { status: "failed" },
    data: { status: "queued", dueAt: new Date() },
  });
  await send();
  expect([told(), told("bob@example.com")]).toEqual([[], ["v3.0.0"]]);
});

test("neither the workspace nor an old link overrides a recipient who has said stop", async () => {
  const destinationId = await addBob();
  const repo = await followed("acme/widget", { destinationId });
  await ship(repo, "v2.0.0");
  const token = tokenIn(alerts()[0], "unsubscribe");
  await unsubscribe(token);
  await expect(add("acme/widget", { destinationId })).rejects.toMatchObject({ code: "invalid_input" });
  await withdrawConsent(BOBS_LINK);
  await undoUnsubscribe(visitor(), token);
  expect(await db().subscription.findMany()).toMatchObject([{ status: "ended" }]);
});

test("changing a rule does not take a running check's lease", async () => {
  await followed("acme/widget");
  const lease = { leaseToken: crypto.randomUUID(), dueAt: fromNow(20 * SECOND) };
  await db().project.updateMany({ data: lease });
  await edit({ action: "rule", filter: {}, rule: { tags: true } });
  expect(await projectRow("acme/widget")).toMatchObject({ ...lease, wantsTags: true });
});

test("the public form reaches someone whose subscription is paused", async () => {
  await followed("acme/widget");
  await edit({ action: "pause", filter: {} });
  await subscribeOnPage(visitor(), { project: "acme/widget", email: "ada@example.com" }, "cookie");
  await send();
  expect(resend.mails).toMatchObject([{ subject: "Confirm your subscription to acme/widget" }]);
});

test("an owner's workspaces share a limit", async () => {
  for (const name of "abcde") github.addRepo(`acme/${name}`);
  for (const name of "abc") await add(`acme/${name}`);
  const { id } = await createWorkspace(ada.actor, { name: "More" });
  await follow(ada.actor, id, { projects: "acme/d" });
  await expect(follow(ada.actor, id, { projects: "acme/e" })).rejects.toMatchObject({
    extra: { details: [{ message: expect.stringContaining("one owner") }] },
  });
});

test("a pattern that is slow to compile is refused without compiling it", () => {
  const compile = vi.spyOn(RE2JS, "compile");
  onTestFinished(() => compile.mockRestore());
  const problem = (include) => ruleSchema.safeParse({ include }).error?.issues[0].message;
  for (const range of ["[B-𞥂]", "[B-\\x{1e942}]"]) expect(problem(range.repeat(5))).toContain("4 ranges");
  const group = `(${"a?".repeat(90)})`;
  for (const repeats of [
    "a{0,999}".repeat(25),
    "\\\\x{0,999}".repeat(20),
    `${group}{999,}`,
    `(${group}{20}){20}`,
    `${group}\\Q\\E{999}`,
  ])
    expect(problem(repeats)).toContain("smaller repeats");
  expect(compile).not.toHaveBeenCalled();
  for (const usual of [
    "^v(\\d{1,3}\\.){2}\\d{1,3}(-[a-f0-9]{7,40}){0,1}$",
    "[ぁ-んァ-ン一-龥а-я]",
    "\\x{9000}",
  ])
    expect(problem(usual)).toBeUndefined();
});

test("any rule that is accepted can be stored, read again and applied", () => {
  const field = fc.constantFrom("include", "range", "repository", "streams");
  const text = mixOf(["(", ")", "[", "]", "{999}", "*", "|", "^", "a", "1", ".", "x", ">=", "/"], 4);
  fc.assert(
    fc.property(field, text, (key, value) => {
      const rule = ruleSchema.safeParse({ [key]: key === "streams" ? [value] : value }).data ?? {};
      expect(isStorable(rule)).toBe(true);
      expect(ruleSchema.parse(rule)).toEqual(rule);
      expect(() => [
        matches(rule.include ?? "", "v1.2.3"),
        semver.inRange("1.2.3", rule.range ?? ""),
      ]).not.toThrow();
    }),
    SEEDED,
  );
});
