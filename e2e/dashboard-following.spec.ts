import { expect, test } from "@playwright/test";
import { ago, DAY } from "@/lib/platform/clock";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";

let site;
test.beforeAll(async () => {
  site = await startDashboard();
  const tool = site.github.addRepo("acme/tool");
  ["v1.0.0", "v1.0.1", "v1.1.0", "v2.0.0"].forEach((tag, index) =>
    tool.release(tag, { publishedAt: ago((40 - index * 10) * DAY) }),
  );
  const stars = Array.from({ length: 24 }, (_, index) => site.github.addRepo(`starred/project-${index}`));
  site.github.addUser("stargazer", [...stars, site.github.addRepo("starred/old", { archived: true })]);
});
test.afterAll(() => site.stop());

async function open(page, email, query = "") {
  const member = await createMember(email);
  await site.signIn(page.context(), member);
  await page.goto(`${site.url}/dashboard/${member.workspaceId}/following${query}`, {
    waitUntil: "networkidle",
  });
}

async function add(page, text) {
  await page.getByLabel("Add projects").fill(text);
  await page.getByRole("button", { name: "Follow", exact: true }).click();
}

const button = (within, name) => within.getByRole("button", { name, exact: true });

test("follows one project, and edits its rule against its history", async ({ page }) => {
  await open(page, "ada@example.com", "?add=acme/tol");
  await expect(page.getByRole("heading", { name: "Nothing followed yet" })).toBeVisible();
  await page.getByLabel("Add projects").press("Enter");
  await expect(page.getByLabel("Add projects")).toHaveAccessibleDescription(/acme\/tol was not found/);
  await expect(page.getByLabel("Add projects")).toHaveValue("acme/tol");
  await expectAccessible(page);

  await add(page, "https://github.com/acme/tool/releases");
  const row = page.getByRole("row", { name: /acme\/tool/ });
  await expect(row).toContainText(/Every stable release.*ada@example.com.*OK.*v2.0.0/);

  const act = async (name) => {
    await button(page, "Actions for acme/tool").click();
    await page.getByRole("menuitem", { name }).click();
  };
  await act("Edit rule");
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview).toContainText("4 alerts");
  await page.getByLabel("Minor and major").check();
  await expect(preview).toContainText("too small a change");
  await page.getByLabel("Exclude pattern").fill("(");
  await button(page, "Save rule").click();
  await expect(page.getByLabel("Exclude pattern")).toHaveAccessibleDescription(/regular expression such as/);
  await expectAccessible(page);
  await page.getByLabel("Exclude pattern").fill("^v2");
  await expect(preview).toContainText("matches the exclude pattern");
  await button(page, "Save rule").click();
  await expect(row).toContainText("Minor and major releases · No tags that match ^v2");

  await act("Move");
  await button(page, "Move").click();
  await expect(row).toContainText("Inbox only");
  await page.getByRole("link", { name: "Destinations" }).click();
  await button(page, "Send it the inbox’s 1 project").click();
  await expect(page.getByText("1 project · Your sign-in address")).toBeVisible();
  await page.getByRole("link", { name: "Following" }).click();
  await act("Delete");
  await button(page, "Delete").click();
  await expect(page.getByRole("heading", { name: "Nothing followed yet" })).toBeVisible();
});

test("imports a pasted list and a profile's stars, and edits them in bulk", async ({ page }) => {
  await open(page, "bob@example.com");
  await add(page, "- [Tool](https://github.com/acme/tool)\n- acme/missing, oops");
  const pasted = page.getByRole("region", { name: "Import of the pasted list" });
  await expect(pasted).toContainText(/1 added · 2 not followed.*oops.*acme\/missing/);

  await add(page, "https://github.com/stargazer?tab=stars");
  await expect(page.getByLabel("User or organisation")).toHaveValue("stargazer");
  await expectAccessible(page);
  await button(page, "Import").click();
  await expect(page.getByText("24 added · 1 archived skipped")).toBeVisible({ timeout: 15_000 });
  await button(pasted, "Dismiss").click();
  await expect(pasted).toBeHidden();
  await expect(page.getByRole("row")).toHaveCount(21);
  await expect(page.getByText("20 of 25 subscriptions")).toBeVisible();

  const selection = page.getByRole("group", { name: "Selection" });
  await page.getByLabel("Select this page").check();
  await button(page, "Select all 25").click();
  await expectAccessible(page);
  await button(selection, "Pause").click();
  await expect(page.getByText("Paused 25 subscriptions")).toBeVisible();

  await page.getByLabel("Search projects").fill("project-2");
  await expect(page).toHaveURL(/q=project-2/);
  await expect(page.getByRole("row")).toHaveCount(6);
  await page.getByLabel("Select starred/project-21").check();
  await page.getByLabel("Select starred/project-22").check();
  await button(selection, "Resume").click();
  await expect(page.getByText("Resumed 2 subscriptions")).toBeVisible();
  await page.getByLabel("Status", { exact: true }).selectOption("paused");
  await expect(page.getByRole("row")).toHaveCount(4);

  await page.getByLabel("Select this page").check();
  await button(selection, "Delete").click();
  await page.getByLabel("Type “delete” to confirm").fill("delete");
  await button(page.getByRole("dialog"), "Delete").click();
  await page.getByRole("link", { name: "Clear filters" }).click();
  await page.getByRole("link", { name: "Next page" }).click();
  await expect(page.getByRole("row")).toHaveCount(3);
});

test("follows an npm package by its bare name, and shows it on the public pages", async ({ page }) => {
  for (const name of ["gizmo", "@acme/core"]) {
    site.npm
      .addPackage(name, { repository: "acme/tool" })
      .publish("1.0.0", { at: ago(9 * DAY) })
      .publish("2.0.0-rc.1", { tag: "next", at: ago(DAY) })
      .deprecate("1.0.0", "It loses data.");
  }
  await open(page, "nia@example.com");
  await add(page, "gizmo");
  await expect(page.getByLabel("User or organisation")).toHaveValue("gizmo");
  await button(page, "Follow the npm package").click();
  await expect(page.getByRole("row", { name: /gizmo npm/ })).toBeVisible();

  await page.goto(`${site.url}/?repo=@acme/core`);
  await page.getByRole("link", { name: "Full timeline" }).click();
  await expect(page.getByRole("heading", { name: "@acme/core npm" })).toBeVisible();
  await expect(page.getByText("It loses data.")).toBeVisible();
  await page.waitForLoadState("networkidle");
  await page.getByText("More options").click();
  await expect(page.getByLabel("Rolling tags")).toHaveCount(0);
  await page.getByLabel("npm dist-tags").fill("next");
  await expect(page.getByRole("listitem").filter({ hasText: "It loses data." })).toContainText("dist-tag");
  await expectAccessible(page);
});
