// The dashboard's shell, the inbox, and the headers that guard every page.
import { expect, test } from "@playwright/test";
import { db } from "@/lib/platform/db";
import { addWorkspace } from "@/lib/workspaces/add-workspace";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";
import { storeProject, storeSubscription } from "./support/inbox";

let site, tool, library;
let members = 0;

test.beforeAll(async () => {
  site = await startDashboard();
  site.github.addRepo("acme/tool").release("v1.0.0", { body: "The very first." });
  tool = await storeProject("acme/tool", [
    {
      tag: "v2.0.0",
      bump: "major",
      notes: "## Breaking\n\n- No more `eval`, see #12\n\n<img src=x onerror=alert(1)>\n\n    code",
    },
    { tag: "v2.0.0-rc.1", prerelease: true, notes: "A candidate.", hoursAgo: 2 },
    { tag: "v1.0.0", notes: null, publishedAt: new Date("2020-01-01T12:00:00Z") },
  ]);
  library = await storeProject(
    "acme/library",
    Array.from({ length: 20 }, (_, n) => ({ tag: `v0.${n}`, hoursAgo: 99 - n })),
  );
});
test.afterAll(() => site.stop());

async function enter(page, projects = [tool, library]) {
  const member = await createMember(`reader${++members}@example.com`);
  await db().user.update({ where: { id: member.user.id }, data: { timeZone: "Asia/Tokyo" } });
  for (const project of projects) await storeSubscription(member.inboxId, project);
  await site.signIn(page.context(), member);
  await visit(page, () => page.goto(`${site.url}/dashboard`));
  return member;
}

/** The page asks for its count once it is ready for keys and clicks. */
const visit = (page, go) => Promise.all([page.waitForResponse(/inbox\/unread/), go()]);
const rows = (page) => page.getByRole("list", { name: "Releases" }).getByRole("link");
const pane = (page) => page.getByRole("article");
const inboxLink = (page) => page.getByRole("link", { name: /^Inbox/ });

test("releases are read and marked from the keyboard", async ({ page }) => {
  await enter(page);
  await expect(inboxLink(page)).toHaveText("Inbox2 unread");
  await page.keyboard.press("j");
  await expect(pane(page).getByRole("heading", { name: "Breaking" })).toBeVisible();
  await expect(pane(page).getByRole("link", { name: "#12" })).toHaveAttribute(
    "href",
    /acme\/tool\/issues\/12/,
  );
  await expect(pane(page).locator("pre")).toHaveAttribute("tabindex", "0");
  await expect(inboxLink(page)).toHaveText("Inbox1 unread");
  await expectAccessible(page);

  await page.keyboard.press("ArrowDown");
  await expect(pane(page)).toContainText("A candidate.");
  await expect(inboxLink(page)).toHaveText("Inbox");
  await page.keyboard.press("k");
  await expect(pane(page)).toContainText("Breaking");
  await page.keyboard.press("u");
  await expect(inboxLink(page)).toHaveText("Inbox1 unread");
  await page.keyboard.press("Escape");
  await expect(pane(page)).toBeHidden();

  await visit(page, () => page.reload());
  await expect(rows(page).first().getByRole("img", { name: "Unread" })).toBeVisible();
  await page.getByRole("button", { name: "Mark all read" }).click();
  await expect(page.getByRole("img", { name: "Unread" })).toHaveCount(0);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Next release");
  await expectAccessible(page);
});

test("search, filters and pages are kept in the address", async ({ page }) => {
  await enter(page);
  await page.getByRole("link", { name: "Next page" }).click();
  await expect(rows(page)).toHaveCount(3);
  await rows(page).last().click();
  await expect(pane(page)).toContainText("The very first.");
  await expect(pane(page).locator("time")).toHaveAttribute("title", /1 January 2020 at 21:00/);
  await expect(pane(page).getByRole("link", { name: "Why was I not told?" })).toHaveAttribute(
    "href",
    new RegExp(`deliveries\\?releaseId=${tool.releases[2].id}$`),
  );

  await page.keyboard.press("/");
  await page.keyboard.type("tool 2.0");
  await expect(rows(page)).toHaveCount(2);
  await page.getByLabel("Prereleases").selectOption("only");
  await expect(rows(page)).toHaveText([/v2.0.0-rc.1/]);
  await visit(page, () => page.reload());
  await expect(rows(page)).toHaveCount(1);
  await page.getByLabel("Bump").selectOption("patch");
  await expect(page.getByText("No release matches")).toBeVisible();
  await expectAccessible(page);

  await pane(page).getByRole("link", { name: "acme/tool" }).click();
  await expect(rows(page)).toHaveCount(3);
  await page.getByRole("button", { name: "Remove the filter acme/tool" }).click();
  await expect(rows(page)).toHaveCount(20);
});

test("an empty inbox is a checklist, and the command menu leads anywhere", async ({ page }) => {
  const { user } = await enter(page, []);
  await expect(page.getByText("1 of 4 done")).toBeVisible();
  await expect(page.getByRole("link", { name: "Operator" })).toHaveCount(0);
  await expectAccessible(page);

  const team = await addWorkspace(db(), user.id, { name: "Platform" });
  await visit(page, () => page.reload());
  await page.getByRole("button", { name: "Workspace: Personal" }).click();
  await page.getByRole("menuitem", { name: "Platform" }).click();
  await expect(page.getByText("0 of 4 done")).toBeVisible();
  await visit(page, () => page.goto(`${site.url}/dashboard`));
  await expect(page).toHaveURL(`${site.url}/dashboard/${team.id}/inbox`);

  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: "Command" }).fill("acme/tool");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/following\?add=acme%2Ftool/);
});

test("a phone has a drawer, and shows the list or the release", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await enter(page);
  await rows(page).first().click();
  await expect(rows(page)).toHaveCount(0);
  await expectAccessible(page);
  await page.goBack();
  await expect(rows(page)).toHaveCount(20);
  await page.getByRole("button", { name: "Menu" }).click();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a visitor is sent to sign in, and back to the same address", async ({ page }) => {
  await page.goto(`${site.url}/dashboard/1/inbox?bump=major`);
  expect(new URL(page.url()).searchParams.get("next")).toBe("/dashboard/1/inbox?bump=major");
});

test("pages run their own scripts and no others", async ({ page, request }) => {
  const refusals = [];
  page.on(
    "console",
    (message) => /Content Security Policy/.test(message.text()) && refusals.push(message.text()),
  );
  await enter(page);
  for (const path of ["/dashboard", "/", "/nowhere", "/api-docs"]) {
    const headers = (await page.goto(site.url + path, { waitUntil: "networkidle" })).headers();
    expect(headers).toMatchObject({ "cross-origin-opener-policy": "same-origin", "x-frame-options": "DENY" });
    expect(refusals).toEqual([]);
    await page.evaluate(() =>
      document.body.insertAdjacentHTML("beforeend", `<img src="data:," onerror="document.title = 'ran'">`),
    );
    await expect.poll(() => refusals.splice(0).length).toBe(1);
    expect(await page.title()).not.toBe("ran");
  }
  const policyOf = async (path) => (await request.get(site.url + path)).headers()["content-security-policy"];
  expect(await policyOf("/")).not.toBe(await policyOf("/"));
  for (const path of ["/health", "/ready", "/metrics", "/api/subscriptions"])
    expect((await policyOf(path)) ?? "").not.toContain("nonce");
});
