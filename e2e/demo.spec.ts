import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { inPackage } from "@/bin/paths.mjs";
import { startProduct, temporaryFolder } from "./support/product";

/** Starts it amid settings that it must ignore, in the environment and in `.env`. */
function startDemo(dataDir) {
  const cwd = temporaryFolder();
  writeFileSync(path.join(cwd, ".env"), "SMTP_URL=not-a-url\n");
  const settings = { DATA_DIR: dataDir, DATABASE_URL: "not-a-url", RESEND_API_KEY: "re_real" };
  return startProduct(
    { ...settings, TSX_TSCONFIG_PATH: inPackage("tsconfig.json") },
    { cwd, command: [process.execPath, inPackage("bin/run.mjs"), "demo"] },
  );
}

async function shipAndRead(page, tag) {
  await page.getByRole("button", { name: "Ship a release of tidepool" }).click();
  await expect(page.getByRole("heading", { name: `New release: acme-demo/tidepool ${tag}` })).toBeVisible();
  await expect(page.frameLocator("iframe").getByRole("heading", { name: "What changed" })).toBeVisible();
}

test("the demo ships a release on demand, and in a second run the next one, beside a filled dashboard", async ({
  page,
}) => {
  test.slow();
  const dataDir = temporaryFolder();
  let demo = await startDemo(dataDir);
  try {
    await page.goto(demo.url, { waitUntil: "networkidle" });
    await expect(page.getByText("This is a demo.")).toBeVisible();
    await page.getByLabel("Email").fill("ada@example.com");
    await page.getByRole("link", { name: "acme-demo/tidepool" }).click();
    await expect(page.getByText("backport", { exact: true })).toBeVisible();
    await page.getByRole("button", { name: "Subscribe" }).click();
    await page.getByRole("link", { name: "Open the mailbox" }).click();

    const opened = page.waitForEvent("popup");
    await page.frameLocator("iframe").getByRole("link", { name: "Confirm subscription" }).click();
    const tab = await opened;
    await expect(tab.getByRole("heading", { name: "You are subscribed" })).toBeVisible();
    await shipAndRead(tab, "v3.2.0");
    await tab.close();

    expect(await demo.stop()).toBe(0);
    demo = await startDemo(dataDir);
    await page.goto(demo.url);
    await shipAndRead(page, "v3.3.0");
    const mails = page.getByRole("navigation", { name: "Mails" }).getByRole("listitem");
    await expect(mails.filter({ hasText: "ada@example.com" })).toHaveCount(3);

    await page.getByRole("button", { name: "Chat" }).click();
    await page.getByRole("button", { name: "Publish the notes of 1.1.0 on GitHub" }).click();
    for (const name of ["Slack", "Discord"]) {
      const room = page.getByRole("region", { name });
      await expect(room.getByText("Excerpt of the release notes")).toBeVisible({ timeout: 30_000 });
      await expect(room.getByRole("link", { name: "Release notes" })).toBeVisible();
    }
    await page.getByRole("link", { name: "Back to the demo" }).click();

    await page.getByRole("button", { name: "Dashboard" }).click();
    await expect(page.getByRole("link", { name: /Inbox \d+ unread/ })).toBeVisible();
    await page.getByRole("link", { name: "Stacks" }).click();
    await page.getByRole("link", { name: "Storefront" }).click();
    await expect(
      page.getByRole("row", { name: /gangway-demo.*4\.2\.1 5\.1\.0 major.*Critical/ }),
    ).toBeVisible();
    await expect(page.getByRole("row", { name: /ledger-db.*16\.3 17\.1/ })).toBeVisible();
    await page.getByRole("link", { name: /^Findings/ }).click();
    await expect(page.getByText("8.0.0 changes the licence from MIT to BUSL-1.1.")).toBeVisible();
    await page.getByRole("link", { name: "Following" }).click();
    await expect(page.getByRole("row", { name: /foghorn.*Failing/ })).toBeVisible();
    await expect(page.getByRole("row", { name: /bilge Paused/ })).toBeVisible();
    await page.getByRole("button", { name: "Import stars" }).click();
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await expect(page.getByText("38 added · 1 followed already")).toBeVisible({ timeout: 20_000 });
  } finally {
    await demo.stop();
  }
});

test("the demo keeps off a real installation's data", async () => {
  const product = await startProduct();
  await product.stop();
  await expect(startDemo(product.dataDir)).rejects.toThrow("holds a real installation's data");
});
