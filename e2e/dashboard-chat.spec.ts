import { expect, test } from "@playwright/test";
import { startSlack } from "./stand-ins/slack";
import { slashCommand } from "./support/chat-requests";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";

let slack: Awaited<ReturnType<typeof startSlack>>;
let site: Awaited<ReturnType<typeof startDashboard>>;
test.beforeAll(async () => {
  slack = await startSlack();
  site = await startDashboard(slack.settings);
});
test.afterAll(() => Promise.all([site.stop(), slack.close()]));

test("Slack is installed, linked, commanded, tested and unlinked", async ({ page, context }) => {
  const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
  const team = slack.addTeam("Acme");
  const releases = team.addChannel("releases", { joined: false });
  const ada = await createMember();
  await site.signIn(context, ada);
  await page.goto(`${site.url}/dashboard/${ada.workspaceId}/destinations`);

  const start = await page.getByRole("link", { name: "Add to Slack" }).getAttribute("href");
  const consent = await context.request.get(site.url + start, { maxRedirects: 0 });
  await page.goto(slack.approve(consent.headers().location!, team));
  await expect(page.getByRole("heading", { name: "The bot is in Acme" })).toBeVisible();
  await expectAccessible(page);
  await press("Link");

  await press("Add a channel");
  const field = page.getByRole("textbox", { name: "Channel" });
  await field.fill("#relaeses");
  await press("Add");
  await expect(field).toHaveAccessibleDescription(/#relaeses was not found/);
  await field.fill("#releases");
  await press("Add");
  const row = page.getByRole("list", { name: "Channels of Acme" }).getByRole("listitem");
  await expect(row).toContainText("No projects");

  site.npm.addPackage("left-pad").publish("1.0.0");
  const { request, replies } = slashCommand(slack, team.id, "left-pad #releases");
  await fetch(`${site.url}/slack/npmtrack`, request);
  await expect.poll(() => replies[0]?.text).toContain("Now tracking");
  await page.reload();
  await expect(row).toContainText("1 project");
  await expectAccessible(page);
  await row.getByRole("button", { name: "Send a test" }).click();
  await expect.poll(() => releases.messages.length).toBe(1);
  await expect(page.getByRole("dialog")).toContainText("To #releases");
  await page.keyboard.press("Escape");

  await press("More for Acme");
  await page.getByRole("menuitem", { name: "Unlink" }).click();
  await press("Unlink");
  await expect(page.getByText("#releases")).toHaveCount(0);
});
