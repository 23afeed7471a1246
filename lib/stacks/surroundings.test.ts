// How a stack meets what is made for projects: the inbox, lists, chats and the account.
import { describe, expect, test } from "vitest";
import { subscribeDestination } from "@/e2e/support/destinations";
import { createMember } from "@/e2e/support/members";
import {
  ada,
  bolt,
  checkAndSend,
  findAdvisory,
  log,
  useAdaAndPackages,
  widget,
} from "@/e2e/support/stack-news";
import { addStack, openFindings } from "@/e2e/support/stacks";
import { advance, github, npm, operator, projectRow, useWorld, visitor } from "@/e2e/support/world";
import { deleteAccount, DELETION_PHRASE } from "@/lib/accounts/delete-account";
import { exportAccount } from "@/lib/accounts/export-account";
import { saveInstall } from "@/lib/chat/installs/install";
import { unlinkInstall } from "@/lib/chat/installs/link";
import { moveInstall } from "@/lib/chat/installs/move-install";
import { findTracked } from "@/lib/chat/tracked";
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
import { MINUTE, now, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { lookUpProject } from "@/lib/projects/look-up-project";
import { projectName } from "@/lib/projects/project-name";
import { releaseUnwatched } from "@/lib/projects/release-unwatched";
import { viewProject } from "@/lib/projects/view-project";
import { viewPublicProject } from "@/lib/site/view-public-project";
import { listRepositorySubscriptions } from "@/lib/subscriptions/list-subscriptions";

useWorld({ GITHUB_TOKEN: "test-token" });
useAdaAndPackages();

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
