import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";

let site;
test.beforeAll(async () => {
  site = await startDashboard();
  for (const name of ["tool", "widget"]) site.github.addRepo(`acme/${name}`).release("v1.0.0");
});
test.afterAll(() => site.stop());

test("a file is previewed, imported and exported, and its releases are in the feed", async ({
  page,
  request,
}) => {
  const member = await createMember();
  await site.signIn(page.context(), member);
  await page.goto(`${site.url}/dashboard/${member.workspaceId}/following`, { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Import a file" }).click();
  const field = page.getByLabel("Watch list or OPML");
  const choose = (text) =>
    field.setInputFiles({ name: "list.yaml", mimeType: "text/plain", buffer: Buffer.from(text) });

  await choose("Old team:\n  - name: acme/tool\n    bumb: minor\n");
  await expect(field).toHaveAccessibleDescription(/Line 3: "bumb" is not a known key/);
  await choose("Old team:\n  - name: acme/tool\n    bump: minor\n");
  await page.getByRole("dialog").getByLabel("Send to").selectOption("Inbox only");
  await expect(page.getByRole("list", { name: "To add" })).toContainText("Inbox only · Minor and major");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Start import" }).click();
  await expect(page.getByRole("region", { name: "Import of the file" })).toContainText("1 added");

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain(
    "Inbox only:\n  - name: acme/tool\n    bump: minor\n",
  );

  await page.getByRole("link", { name: "Feed", exact: true }).click();
  await page.getByRole("button", { name: "Create a link" }).click();
  const url = await page.getByText("/feeds/workspaces/").innerText();
  await expectAccessible(page);
  expect(await (await request.get(url)).text()).toContain("acme/tool v1.0.0");
  expect(await (await request.get(`${site.url}/metrics`)).text()).not.toContain(url.slice(-64));
  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByRole("button", { name: "Create a link" })).toBeVisible();
  expect((await request.get(url)).status()).toBe(404);
});

test("a badge's link works for an unknown project, whose page then has the badge and the feed", async ({
  page,
  request,
}) => {
  const link = `${site.url}/?repo=acme/widget`;
  await page.goto(link);
  await expect(page.getByText("v1.0.0").first()).toBeVisible();

  await page.goto(`${site.url}/projects/github/acme/widget`);
  await expect(page.getByText(`[![Get release emails](${site.url}/badge.svg)](${link})`)).toBeVisible();
  const badge = await request.get(`${site.url}/badge.svg`);
  expect([badge.headers()["cache-control"], await badge.text()]).toEqual([
    "public, max-age=604800",
    expect.stringContaining(">get emails</text>"),
  ]);
  const feed = await page.locator('link[rel="alternate"][type="application/atom+xml"]').getAttribute("href");
  expect(await (await request.get(feed)).text()).toContain("acme/widget v1.0.0");
});
