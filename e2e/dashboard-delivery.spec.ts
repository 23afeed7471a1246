import { expect, test, type Page } from "@playwright/test";
import { pauseSending } from "@/lib/delivery/pause-sending";
import { ago, DAY, fromNow, HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { pauseProvider } from "@/lib/platform/providers";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";
import { subscribeDestination, suppress, verifyTokenIn } from "./support/destinations";

let site: Awaited<ReturnType<typeof startDashboard>>;
test.beforeAll(async () => void (site = await startDashboard()));
test.afterAll(() => site.stop());

async function enter(page: Page, email: string, path: string, isOperator = false) {
  const member = await createMember(email, { isOperator });
  await site.signIn(page.context(), member);
  const base = `${site.url}/dashboard/${member.workspaceId}`;
  await page.goto(`${base}/${path}`);
  return { ...member, base };
}

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("a destination is added, verified, tested, withdrawn and removed", async ({ page, context }) => {
  const target = "team@example.com";
  await enter(page, "ada@example.com", "destinations");
  await expectAccessible(page);
  await press(page, "Add a destination");
  const field = page.getByLabel("Email address");
  await field.fill("team@");
  await press(page, "Add");
  await expect(field).toHaveAccessibleDescription(/Enter an email address/);
  await expect(field).toHaveValue("team@");
  await expectAccessible(page);
  await field.fill(target);
  await press(page, "Add");
  const row = page
    .getByRole("list", { name: "Destinations" })
    .getByRole("listitem")
    .filter({ hasText: target });
  await expect(row).toContainText("Waiting");
  await press(page, "Resend the link");
  await expect.poll(() => site.resend.mailsTo(target).length).toBe(2);

  const recipient = await context.newPage();
  await recipient.goto(`${site.url}/verify/${verifyTokenIn(site.resend.mailsTo(target)[1])}`);
  await expect(recipient.getByText("owned by ada@example.com")).toBeVisible();
  await expectAccessible(recipient);
  await press(recipient, "Verify this address");
  await expect(recipient.getByRole("heading")).toHaveText("This address is verified");

  site.github.addRepo("acme/team-tool");
  await subscribeDestination(
    (await db().destination.findFirstOrThrow({ where: { target } })).id,
    "acme/team-tool",
  );
  await suppress("ada@example.com");
  await page.reload();
  await expect(page.getByText("Nothing is sent to this address")).toBeVisible();
  await expectAccessible(page);
  await row.getByRole("button", { name: "Send a test" }).click();
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("Sent");
  await expectAccessible(page);
  await press(page, "Close");

  await press(recipient, "Stop all its alerts");
  await expect(recipient.getByRole("heading")).toHaveText("Receive release alerts?");
  await press(page, `More for ${target}`);
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await expect(page.getByRole("dialog")).toContainText("Its deliveries leave the log");
  await page.getByLabel(/to confirm/).fill(target);
  await press(page, "Remove");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(row).toHaveCount(0);
  expect((await recipient.reload())!.status()).toBe(404);
});

test("the log retries failures, and says why a release was not told", async ({ page }) => {
  const { emailId, inboxId } = await enter(page, "bob@example.com", "deliveries");
  await expect(page.getByText("Nothing has been sent yet")).toBeVisible();
  await expectAccessible(page);
  const repo = site.github.addRepo("acme/widget");
  repo.release("v1.0.0", { publishedAt: ago(DAY), createdAt: ago(DAY) });
  await subscribeDestination(inboxId, "acme/widget");
  await subscribeDestination(emailId!, "acme/widget", { bump: "minor" });
  for (const tag of ["v1.1.0", "v1.1.1", "v1.2.0", "v1.3.0"]) {
    site.resend.rejects = tag === "v1.1.0" ? [] : ["bob@example.com"];
    repo.release(tag);
    await site.product.tick({ all: true });
  }
  site.resend.rejects = [];

  await page.reload();
  await expectAccessible(page);
  await page.getByLabel("Status").selectOption("failed");
  await expect(page).toHaveURL(/status=failed/);
  await expect(page.getByRole("row")).toHaveCount(3);
  await press(page, "acme/widget v1.3.0");
  await expect(page.getByRole("dialog")).toContainText("Last answer:");
  await expectAccessible(page);
  await press(page, "Retry");
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("Sent");
  await press(page, "Close");
  await press(page, "Retry all failures");
  await expect(page.getByText("No message fits")).toBeVisible();
  await expect.poll(() => site.resend.mailsTo("bob@example.com").length).toBe(3);

  await press(page, "Why was I not told?");
  await page.getByRole("textbox", { name: "Project" }).fill("widget");
  const release = page.getByRole("link", { name: "acme/widget v1.1.1" });
  await release.waitFor();
  await expectAccessible(page);
  await release.click();
  await expect(page.getByText("It is a patch release, and the rule asks for minor and major")).toBeVisible();
  await expect(page.getByRole("link", { name: "Change the rule" })).toHaveAttribute(
    "href",
    /following\?q=acme/,
  );
  await expectAccessible(page);

  const query = new URL(page.url()).search;
  const { base } = await enter(page, "eve@example.com", "deliveries");
  for (const path of [`deliveries${query}`, "operator", "operator/suppressed", "operator/settings"])
    expect((await page.request.get(`${base}/${path}`)).status(), path).toBe(404);
});

test("the operator resumes sending, checks now and lifts a suppression", async ({ page }) => {
  const { emailId } = await enter(page, "root@example.com", "operator", true);
  await expectAccessible(page);
  const repo = site.github.addRepo("acme/engine");
  await subscribeDestination(emailId!, "acme/engine");
  await pauseSending("The database was restored from a backup.");
  await pauseProvider("github:anonymous", { reason: "GitHub asks us to slow down.", until: fromNow(HOUR) });
  repo.release("v1.0.0");
  await page.getByRole("textbox", { name: "Project" }).fill("acme/engine");
  await press(page, "Check now");
  await expect.poll(() => db().delivery.count({ where: { destinationId: emailId } })).toBe(1);

  await page.reload();
  await expect(page.getByRole("listitem").filter({ hasText: "slow down" }).getByRole("button")).toHaveCount(
    0,
  );
  await expectAccessible(page);
  await press(page, "Resume");
  await press(page, "Resume sending");
  await expect.poll(() => site.resend.mailsTo("root@example.com").length).toBe(1);
  await page.getByLabel("Time", { exact: true }).selectOption("month");
  await expect(page.locator(".recharts-bar-rectangle path").first()).toBeVisible();
  await page.getByText("Show as a table").click();
  await expect(page.getByRole("row")).toHaveCount(31);

  for (const name of ["gone", "left"]) await suppress(`${name}@example.com`);
  await page.getByRole("link", { name: "Suppressed addresses" }).click();
  await page.getByLabel("Search addresses").fill("gone");
  await expect(page.getByRole("row")).toHaveCount(2);
  await expectAccessible(page);
  await press(page, "Lift gone@example.com");
  await press(page, "Lift the suppression");
  await expect(page.getByText("No suppressed address fits")).toBeVisible();
});

test("the site's settings reach the public pages", async ({ page, context }) => {
  site.github.addRepo("acme/listed");
  await enter(page, "admin@example.com", "operator/settings", true);
  async function save(name: string) {
    const answered = page.waitForResponse(/operator\/settings$/);
    await page.getByRole("form", { name }).getByRole("button").click();
    await answered;
  }
  await page.getByLabel("Site name").fill("Acme Releases");
  await save("Name and replies");
  await page.getByLabel("Visitors may follow").selectOption("listed");
  const projects = page.getByRole("textbox", { name: "Projects" });
  await projects.fill("acme/missing");
  await save("Public subscribing");
  await expect(projects).toHaveAccessibleDescription(/acme\/missing: Repository not found/);
  await expectAccessible(page);
  await projects.fill("acme/listed");
  await save("Public subscribing");

  const visitor = await context.newPage();
  await visitor.goto(`${site.url}/?repo=acme/other`);
  await expect(visitor).toHaveTitle(/^Acme Releases/);
  await expect(visitor.getByRole("banner")).toHaveText("Acme ReleasesDashboard");
  await expect(visitor.getByText("only the projects listed here")).toBeVisible();
  await expectAccessible(visitor);
  await visitor.goto(`${site.url}/projects/github/acme/other`);
  await expect(visitor.getByRole("link", { name: "acme/listed" })).toBeVisible();
  await expectAccessible(visitor);

  await page.getByLabel("Visitors may follow").selectOption("off");
  await save("Public subscribing");
  await visitor.goto(site.url);
  await expect(visitor.getByRole("heading")).toHaveText("Public subscribing is off");
  await expectAccessible(visitor);
});

test("the error and 404 pages need no settings from the database", async ({ page }) => {
  await db().$executeRaw`ALTER TABLE "Installation" RENAME TO unreadable`;
  expect((await page.goto(`${site.url}/nowhere`))!.status()).toBe(404);
  await expect(page.getByRole("heading")).toHaveText("Page not found");
  await page.goto(site.url);
  await expect(page.getByRole("heading")).toHaveText("Something went wrong");
  await expect(page.getByRole("banner")).toContainText("Shipbell");
});
