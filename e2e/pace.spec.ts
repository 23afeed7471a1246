import { expect, test, type Page } from "@playwright/test";
import { db } from "@/lib/platform/db";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";
import { subscribeDestination } from "./support/destinations";
import { tokenIn } from "./support/subscribers";

let site: Awaited<ReturnType<typeof startDashboard>>;
test.beforeAll(async () => void (site = await startDashboard()));
test.afterAll(() => site.stop());
test.use({ timezoneId: "America/New_York" });

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("a visitor without scripts chooses a weekly digest and a cooling-off", async ({ browser }) => {
  const email = "bo@example.com";
  site.github.addRepo("acme/plain").release("v1.0.0");
  const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  await page.goto(site.url);
  await page.locator("[name=repo]").fill("acme/plain");
  await page.getByLabel("Email", { exact: true }).fill(email);
  await expect(page.getByLabel("Time zone")).toBeHidden();
  await page.getByLabel("How often").selectOption("Weekly digest");
  await page.getByLabel("Day", { exact: true }).selectOption("Friday");
  await page.getByLabel("Time zone").fill("Europe/Nowhere");
  await page.getByText("More options").click();
  await page.getByLabel("Cooling-off").fill("3");
  await press(page, "Subscribe");
  await expect(page.getByLabel("Time zone")).toHaveAccessibleDescription(/Use a time zone/);
  await page.getByLabel("Time zone").fill("Europe/Berlin");
  await press(page, "Subscribe");

  await expect.poll(() => site.resend.mailsTo(email).length).toBe(1);
  await page.goto(`${site.url}/confirm/${tokenIn(site.resend.mailsTo(email)[0], "confirm")}`);
  await expect(page.getByRole("list", { name: "What you hear of" })).toContainText(
    /standing for 3 days.*Weekly digest on Friday at 09:00, Berlin time\. This holds for every project/,
  );
  await page.context().close();
});

test("a member sets a daily digest, sees news wait for it, and leaves it by its link", async ({ page }) => {
  const email = "ada@example.com";
  const member = await createMember(email);
  await site.signIn(page.context(), member);
  const base = `${site.url}/dashboard/${member.workspaceId}`;
  await page.goto(`${base}/destinations`);
  await press(page, `Change the pace of ${email}`);
  await page.getByLabel("How often").selectOption("Daily digest");
  // Half a day away, so that it cannot fall due while this runs.
  const at = new Date(Date.now() + 12 * 3_600_000).toLocaleTimeString("en-GB", {
    timeStyle: "short",
    timeZone: "America/New_York",
  });
  await page.getByLabel("Time", { exact: true }).fill(at);
  await expect(page.getByLabel("Time zone")).toHaveAccessibleDescription("Times are in New York time.");
  await expectAccessible(page);
  await press(page, "Save pace");
  await expect(page.getByText(`Daily digest at ${at}, New York time. Next:`)).toBeVisible();

  for (const repo of [site.github.addRepo("acme/one"), site.github.addRepo("acme/two")]) {
    repo.release("v1.0.0", { publishedAt: new Date(0) });
    await subscribeDestination(member.emailId!, repo.fullName);
    repo.release("v2.0.0");
  }
  await site.product.tick({ all: true });
  await page.goto(`${base}/deliveries`);
  await expect(page.getByText("Waits for the daily digest on")).toHaveCount(2);

  await db().delivery.updateMany({ where: { digest: "day" }, data: { dueAt: new Date() } });
  await site.product.tick();
  await page.goto(`${site.url}/unsubscribe/${tokenIn(site.resend.mailsTo(email)[0], "unsubscribe")}`);
  await press(page, "Drop acme/one");
  await expect(page.getByRole("button", { name: "Undo dropping acme/one" })).toBeVisible();
  await expectAccessible(page);
  await press(page, "Unsubscribe from all");
  await expect(page.getByRole("heading")).toHaveText("You are unsubscribed");
  await press(page, "Undo");
  await expect(page.getByRole("listitem")).toHaveText([/acme\/one.*Dropped/, /acme\/two Drop$/]);
});
