// How a stack meets what is made for projects: links in mail, the inbox, the log, chats and the account.
import { beforeEach, describe, expect, test } from "vitest";
import { subscribeDestination } from "@/e2e/support/destinations";
import { createMember } from "@/e2e/support/members";
import { addStack, openFindings, sync } from "@/e2e/support/stacks";
import {
  advance,
  alerts,
  github,
  npm,
  operator,
  projectRow,
  send,
  tokenIn,
  useWorld,
  visitor,
} from "@/e2e/support/world";
import { deleteAccount, DELETION_PHRASE } from "@/lib/accounts/delete-account";
import { exportAccount } from "@/lib/accounts/export-account";
import { saveInstall } from "@/lib/chat/installs/install";
import { unlinkInstall } from "@/lib/chat/installs/link";
import { moveInstall } from "@/lib/chat/installs/move-install";
import { findTracked } from "@/lib/chat/tracked";
import { explainRelease } from "@/lib/delivery-log/explain-release";
import { findReleases } from "@/lib/delivery-log/find-releases";
import { listDeliveries } from "@/lib/delivery-log/list-deliveries";
import { retryDelivery } from "@/lib/delivery-log/retry";
import { listDestinations } from "@/lib/destinations/list-destinations";
import { makeFeedLink } from "@/lib/feeds/feed-link";
import { workspaceFeed } from "@/lib/feeds/workspace-feed";
import { countThroughStacks } from "@/lib/following/count-through-stacks";
import { editFollowing } from "@/lib/following/edit-following";
import { follow } from "@/lib/following/follow";
import { listFollowing } from "@/lib/following/list-following";
import { countUnread } from "@/lib/inbox/count-unread";
import { firstSteps } from "@/lib/inbox/first-steps";
import { listInbox } from "@/lib/inbox/list-inbox";
import { viewStatus } from "@/lib/operator/view-status";
import { changeOneByLink, viewDigestLink } from "@/lib/pace/digest-link";
import { setPace } from "@/lib/pace/set-pace";
import { ago, DAY, fromNow, HOUR, MINUTE, now, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { lookUpProject } from "@/lib/projects/look-up-project";
import { projectName } from "@/lib/projects/project-name";
import { releaseUnwatched } from "@/lib/projects/release-unwatched";
import { viewProject } from "@/lib/projects/view-project";
import { makeDue } from "@/lib/scanning/make-due";
import { scanDue } from "@/lib/scanning/scan-due";
import { listSenders } from "@/lib/senders/list-senders";
import { stopSenders } from "@/lib/senders/stop-senders";
import { viewPublicProject } from "@/lib/site/view-public-project";
import { undoByLink, unsubscribeByLink } from "@/lib/subscriptions/by-link";
import { listRepositorySubscriptions } from "@/lib/subscriptions/list-subscriptions";
import { unsubscribeToken } from "@/lib/subscriptions/tokens";
import { viewUnsubscription } from "@/lib/subscriptions/unsubscribe";
import { deleteStack } from "./edit-stack";
import { recordFindings } from "./findings/record-findings";

useWorld({ GITHUB_TOKEN: "test-token" });

const AT_ONCE = { pace: { every: "release" } };
const DAILY = { every: "day", at: "09:00", timeZone: "UTC" } as const;

let ada, widget, bolt;
beforeEach(async () => {
  // So that no test meets a weekly digest's hour.
  goTo(10);
  ada = await createMember();
  [widget, bolt] = ["widget", "bolt"].map((name) => npm.addPackage(name));
  for (const added of [widget, bolt]) added.publish("1.0.0", { at: ago(100 * DAY) });
});

/** Moves on to the next time that a clock in UTC shows this hour. */
const goTo = (hour: number) => advance((hour * HOUR - (Date.now() % DAY) + DAY) % DAY || DAY);

/** Past the wait for notes. */
async function checkAndSend() {
  await makeDue();
  await scanDue(fromNow(MINUTE));
  advance(MINUTE);
  await send();
}

const statuses = async () =>
  (await db().subscription.findMany({ orderBy: { id: "asc" } })).map(({ status }) => status);
const log = async () => (await listDeliveries(ada.actor, ada.workspaceId, {})).items;

function findAdvisory(stackId: number, name: string, severity = "high") {
  const [id, runs] = ["GHSA-aaaa", [{ version: "1.0.0", range: null }]];
  const url = `https://osv.dev/vulnerability/${id}`;
  const detail = { kind: "advisory", id, aliases: [], severity, summary: "A flaw", url, fixedIn: null };
  const found = { stackId, source: "npm", key: name, name, subject: id, runs, detail };
  return db().$transaction((tx) => recordFindings(tx, [], [found], "news"));
}

describe("unsubscribing", () => {
  test("a stack's link ends that stack alone, and undoing it brings back only what is still news", async () => {
    goTo(1);
    await subscribeDestination(ada.emailId, "npm:bolt");
    const stackId = await addStack(ada, ["widget@1.0.0"], { pace: DAILY });
    widget.publish("1.1.0");
    await checkAndSend();
    goTo(9);
    await send();
    const token = tokenIn(alerts()[0], "unsubscribe");
    expect(alerts()[0].headers["List-Unsubscribe"]).toContain(token);

    for (const version of ["1.2.0", "1.3.0"]) widget.publish(version);
    await checkAndSend();
    await findAdvisory(stackId, "widget", "low");
    await unsubscribeByLink(token);
    expect(await statuses()).toEqual(["active", "ended"]);
    expect(await viewUnsubscription(token)).toMatchObject({
      ...{ name: "Web app", isStack: true, publicSource: null, subscribed: false, canUndo: true },
    });

    await db().finding.updateMany({ data: { dismissedAt: now() } });
    await sync(stackId, ["widget@1.2.0"]);
    await undoByLink(visitor(), token);
    expect(await statuses()).toEqual(["active", "active"]);
    expect((await log()).filter(({ status }) => status === "queued")).toMatchObject([{ tag: "1.3.0" }]);
  });

  test("a mixed digest's page lists the stack beside the projects, and drops it", async () => {
    goTo(1);
    await setPace(ada.emailId, DAILY);
    await subscribeDestination(ada.emailId, "npm:bolt");
    await addStack(ada, ["widget@1.0.0"], { pace: DAILY });
    for (const each of [widget, bolt]) each.publish("1.1.0");
    await checkAndSend();
    goTo(9);
    await send();

    const token = tokenIn(alerts()[0], "unsubscribe");
    const { projects } = await viewDigestLink(token);
    expect(projects).toMatchObject([
      { name: "Web app", isStack: true },
      { name: "bolt", isStack: false },
    ]);
    await changeOneByLink(visitor(), token, "drop", projects[0].id);
    expect(await statuses()).toEqual(["active", "ended"]);
  });

  test("an address sees whose stacks mail it, and stops them", async () => {
    const bob = await createMember("bob@example.com");
    const { addressId, target } = await db().destination.findUniqueOrThrow({ where: { id: bob.emailId } });
    const { id } = await db().destination.create({
      data: {
        channel: "email",
        target,
        addressId,
        own: false,
        workspaceId: ada.workspaceId,
        verifiedAt: now(),
      },
    });
    await addStack(ada, ["widget@1.0.0"], { destinationIds: [id] });
    expect((await listSenders(bob.actor, {})).items).toMatchObject([{ projects: 0, stacks: ["Web app"] }]);
    await stopSenders(bob.actor, {});
    expect(await statuses()).toEqual(["ended"]);
  });
});

test("a waiting release passes to another stack of its destination, for as long as one asks for it", async () => {
  const byHand = await subscribeDestination(ada.emailId, "npm:widget");
  const stackIds = [];
  for (const name of ["A", "B", "C", "D"]) stackIds.push(await addStack(ada, ["widget@1.0.0"], { name }));
  widget.publish("1.1.0");
  await makeDue();
  await scanDue(fromNow(MINUTE));
  const owedThrough = async () => (await log()).map(({ stack, status }) => `${stack?.name} ${status}`);

  await editFollowing(ada.actor, ada.workspaceId, { action: "delete", subscriptionIds: [byHand] });
  expect(await log()).toMatchObject([{ stack: { name: "A" }, hold: { cause: "pace" } }]);
  await sync(stackIds[0], ["widget@1.1.0"]);
  expect(await owedThrough()).toEqual(["B queued"]);
  await deleteStack(ada.actor, ada.workspaceId, stackIds[1]);
  expect(await owedThrough()).toEqual(["C queued"]);
  const { id } = await db().subscription.findFirstOrThrow({ where: { stackId: stackIds[2] } });
  await unsubscribeByLink(unsubscribeToken(id, "ada@example.com"));
  expect(await owedThrough()).toEqual(["D queued"]);
  await sync(stackIds[3], ["widget@1.1.0"]);
  expect(await owedThrough()).toEqual(["D cancelled"]);
});

// Each of these makes the inbox take another way.
test.each([0, 60])("the inbox and the feed have a stack's releases, among %i others", async (others) => {
  const stackId = await addStack(ada, ["widget@1.0.0", "~bolt@1.0.0"], {
    destinationIds: [],
    rule: { bump: "minor" },
  });
  await db().$executeRaw`
    WITH quiet AS (
      INSERT INTO "Project" (source, key, name, url) SELECT 'npm', n, n, '' FROM generate_series(1, ${others}::int) n RETURNING id, key)
    INSERT INTO "Dependency" ("stackId", source, key, name, version, direct, floating, heard, since, "lookUp", "projectId")
    SELECT ${stackId}, 'npm', key, key, '', true, false, true, ${now()}, 'found', id FROM quiet`;
  for (const version of ["1.0.1", "1.1.0"]) for (const each of [widget, bolt]) each.publish(version);
  await checkAndSend();

  const { items } = await listInbox(ada.actor, ada.workspaceId, {});
  expect(items.map(({ project, tag, unread }) => `${project} ${tag} ${unread}`).sort()).toEqual([
    "widget 1.0.0 false",
    "widget 1.0.1 true",
    "widget 1.1.0 true",
  ]);
  expect(await countUnread(ada.actor, ada.workspaceId)).toEqual({ unread: 2 });
  const { project } = await listInbox(ada.actor, ada.workspaceId, { projectId: items[0].projectId });
  expect(project).toBe("widget");
  expect(await firstSteps(ada.actor, ada.workspaceId)).toMatchObject({ follows: true });

  const { url } = await makeFeedLink(ada.actor, ada.workspaceId);
  const { entries } = await workspaceFeed(url.split("/").at(-1));
  expect(entries.map(({ title }) => title)).toEqual([expect.stringContaining("1.1.0")]);

  const bob = await createMember("bob@example.com");
  expect((await listInbox(bob.actor, bob.workspaceId, {})).items).toEqual([]);
});

test("lists of projects neither show nor touch a stack, and count it apart", async () => {
  const { actor, workspaceId } = ada;
  await subscribeDestination(ada.emailId, "npm:bolt");
  await addStack(ada, ["widget@1.0.0", "bolt@1.0.0"]);
  expect((await listFollowing(actor, workspaceId, {})).items).toMatchObject([{ project: { name: "bolt" } }]);
  expect(await countThroughStacks(actor, workspaceId)).toBe(1);
  expect(await listRepositorySubscriptions(operator, "ada@example.com")).toEqual([]);
  expect((await listDestinations(actor, workspaceId)).items[1]).toMatchObject({ projects: 1, stacks: 1 });

  await editFollowing(actor, workspaceId, { action: "delete", filter: {} });
  expect(await db().subscription.findMany()).toMatchObject([{ projectId: null, status: "active" }]);
});

test("a chat's commands do not see a stack, and its channels leave the stack with the workspace", async () => {
  const { install } = await saveInstall("discord", "1", { name: "Acme" });
  await db().$transaction((tx) => moveInstall(tx, install.id, ada.workspaceId));
  const place = { installId: install.id, workspaceId: ada.workspaceId, own: false, verifiedAt: now() };
  const { id } = await db().destination.create({
    data: { channel: "discord", target: "2", label: "#releases", ...place },
  });
  await subscribeDestination(id, "npm:bolt");
  const stackId = await addStack(ada, ["widget@1.0.0"], { destinationIds: [id] });
  await findAdvisory(stackId, "widget", "low");
  expect(await findTracked({ install, userId: "3" }, {})).toMatchObject([{ project: { name: "bolt" } }]);

  await unlinkInstall(ada.actor, ada.workspaceId, install.id);
  expect(await db().subscription.findMany()).toMatchObject([{ stackId: null }]);
  expect(await db().delivery.findMany()).toMatchObject([{ status: "cancelled", workspaceId: null }]);
});

test.each([
  ["at once", AT_ONCE.pace],
  ["in a digest", { every: "day", at: "23:00", timeZone: "UTC" }],
])("what quiet hours hold of a stack that hears %s goes when they are lifted", async (_, pace) => {
  goTo(22);
  await setPace(ada.emailId, { quiet: { from: "22:00", to: "07:00" }, timeZone: "UTC" });
  await addStack(ada, ["widget@1.0.0"], { pace });
  widget.publish("1.1.0");
  await checkAndSend();
  goTo(23);
  await send();
  await setPace(ada.emailId, { quiet: { from: "22:00", to: "06:00" }, timeZone: "UTC" });
  await send();
  expect(alerts()).toEqual([]);

  await setPace(ada.emailId, {});
  await send();
  expect(alerts()).toHaveLength(1);
});

describe("the delivery log", () => {
  test("names a finding, and retries it only while it is open", async () => {
    const stackId = await addStack(ada, ["widget@1.0.0"]);
    await findAdvisory(stackId, "widget");
    const fail = () =>
      db().delivery.updateMany({ data: { status: "failed", dueAt: null, settledAt: now() } });
    await fail();
    const [failed] = await log();
    expect(failed).toMatchObject({
      ...{ project: "widget", event: "finding", stack: { id: stackId, name: "Web app" } },
      finding: { kind: "advisory", subject: "GHSA-aaaa" },
    });
    await retryDelivery(ada.actor, ada.workspaceId, failed.id);
    await send();
    expect(alerts()[0].text).toContain("GHSA-aaaa");

    await fail();
    await db().finding.updateMany({ data: { dismissedAt: now() } });
    expect(await log()).toMatchObject([{ canRetry: false }]);
  });

  test("says why each stack was or was not told of a release", async () => {
    const destinationIds = [ada.emailId];
    const add = (name, dependency, settings = {}) =>
      addStack(ada, [dependency], { name, destinationIds, ...settings });
    await add("Indirect", "~widget@1.0.0");
    await add("Security", "widget@1.0.0", { rule: { securityOnly: true } });
    await add("Majors", "widget@1.0.0", { rule: { bump: "major" } });
    await add("Ahead", "widget@2.0.0");
    await add("Silent", "widget@1.0.0", { destinationIds: [] });
    widget.publish("1.1.0");
    advance(SECOND);
    await checkAndSend();
    const later = await add("Later", "widget@1.0.0");

    async function explain(tag) {
      const { items } = await findReleases(ada.actor, ada.workspaceId, { project: "widget", tag });
      const { subscriptions } = await explainRelease(ada.actor, ada.workspaceId, items[0].releaseId);
      return subscriptions.map(({ stack, reason, heldBy }) => [stack.name, reason, heldBy]);
    }
    expect(await explain("1.1.0")).toEqual([
      ["Indirect", "rule", "indirect"],
      ["Security", "rule", "securityOnly"],
      ["Majors", "rule", "bump"],
      ["Ahead", "runs", "runs"],
      ["Silent", "inbox_only", null],
      ["Later", "before_subscription", null],
    ]);

    widget.publish("1.2.0");
    await makeDue();
    await scanDue(fromNow(MINUTE));
    await sync(later, ["widget@1.2.0"]);
    expect((await explain("1.2.0")).at(-1)).toEqual(["Later", "dropped", null]);
  });
});

test("an export has a stack without its key, and a deleted account's name leaves its dismissals", async () => {
  const bob = await createMember("bob@example.com");
  const stackId = await addStack(ada, ["widget@1.0.0"], { privateScopes: ["@acme"] });
  await findAdvisory(stackId, "widget");
  await db().stack.updateMany({ data: { syncKeyHash: Buffer.from("key") } });
  const dismissal = { dismissedFor: "Not used." };
  await db().finding.updateMany({ data: { dismissedAt: now(), dismissedById: bob.user.id, ...dismissal } });

  let text = "";
  for await (const piece of await exportAccount(ada.actor)) text += piece;
  expect(text).not.toContain("syncKey");
  expect(JSON.parse(text).workspaces[0]).toMatchObject({
    stacks: [{ id: stackId, name: "Web app", privateScopes: ["@acme"] }],
    subscriptions: [{ stackId, project: null }],
    dependencies: [{ stackId, name: "widget", version: "1.0.0" }],
    findings: [
      { stackId, detail: { id: "GHSA-aaaa" }, dismissedBy: { email: "bob@example.com" }, ...dismissal },
    ],
  });

  await deleteAccount(bob.actor, { confirm: DELETION_PHRASE });
  expect(await openFindings(stackId)).toMatchObject([{ ...dismissal, dismissedById: null }]);
});

describe("a project", () => {
  test("that only a finding names is not known, until it is followed", async () => {
    await findAdvisory(await addStack(ada, ["nut@1.0.0"]), "nut");
    await expect(viewProject("npm", "nut", {})).rejects.toMatchObject({ code: "not_found" });

    npm.addPackage("nut").publish("2.0.0");
    await follow(ada.actor, ada.workspaceId, { projects: "npm:nut" });
    expect(await viewProject("npm", "nut", {})).toMatchObject({
      latest: "2.0.0",
      url: expect.not.stringContaining("osv.dev"),
    });
  });

  test("in the background is read afresh for a look-up, and its stacks hear what that finds", async () => {
    const stackId = await addStack(ada, ["~widget@1.0.0"]);
    widget.deprecate("1.0.0", "Use 1.1.0.");
    widget.publish("1.1.0");
    advance(30 * MINUTE);
    expect((await viewStatus(operator)).scanning.oldestCheckAt).toBeNull();

    const found = await lookUpProject(visitor(), projectName.parse("npm:widget"));
    expect(found).toMatchObject({ latestTag: "1.1.0", background: true });
    expect(await openFindings(stackId)).toMatchObject([{ kind: "deprecated" }]);
    expect(await log()).toMatchObject([{ finding: { kind: "deprecated" } }]);
  });

  test("in the background tells its first follower of no tag that came before them", async () => {
    const repo = github.addRepo("acme/tool");
    repo.tag("v1.0.0");
    await addStack(ada, ["~github:acme/tool@v1.0.0"]);
    repo.tag("v1.1.0");
    advance(MINUTE);
    await subscribeDestination(ada.emailId, "acme/tool");
    advance(SECOND);
    repo.tag("v1.2.0");
    await checkAndSend();
    expect((await log()).map(({ tag }) => tag)).toEqual(["v1.2.0"]);
  });

  test("goes to the background when its last listener went in a cascade", async () => {
    await addStack(ada, ["~widget@1.0.0"]);
    await db().subscription.delete({ where: { id: await subscribeDestination(ada.emailId, "npm:widget") } });
    expect(await projectRow("widget")).toMatchObject({ background: false });
    await releaseUnwatched();
    expect(await projectRow("widget")).toMatchObject({ background: true, dueAt: expect.any(Date) });
  });

  test("on another host is seen only by a workspace whose stack has it", async () => {
    const name = "registry.example.com/acme/tool";
    const stackId = await addStack(ada, ["widget@1.0.0"]);
    const { id: projectId } = await db().project.create({
      data: { source: "docker", key: name, name, url: "", followedSince: now() },
    });
    await db().dependency.updateMany({ where: { stackId }, data: { projectId } });
    expect(await viewPublicProject(ada.actor, "docker", name, {})).toMatchObject({ name });
    const bob = await createMember("bob@example.com");
    await expect(viewPublicProject(bob.actor, "docker", name, {})).rejects.toMatchObject({
      code: "not_found",
    });
  });
});
