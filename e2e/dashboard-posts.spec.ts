import { expect, test } from "@playwright/test";
import { db } from "@/lib/platform/db";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";
import { addReaders, addTopic } from "./support/readers";

let site;
test.beforeAll(async () => {
  site = await startDashboard();
});
test.afterAll(() => site.stop());

// Neither the owner's zone nor the post's.
test.use({ timezoneId: "America/Los_Angeles" });

test("writes, schedules and receives a post", async ({ page }) => {
  const ada = await createMember();
  const topic = await addTopic({ workspaceId: ada.workspaceId });
  await addReaders(topic.id, 3);
  site.resend.rejects = ["reader-3@example.com"];
  const button = (name) => page.getByRole("button", { name, exact: true });
  await site.signIn(page.context(), ada);
  await page.goto(`${site.url}/dashboard/${ada.workspaceId}/newsletters/${topic.id}/posts`, {
    waitUntil: "networkidle",
  });
  await page.getByRole("link", { name: "New post" }).click();

  await page.getByLabel("Subject").fill("News for {{name}}");
  const content = page.getByLabel("Content");
  await content.fill("Hi {{nmae}}");
  await expect(content).toHaveAccessibleDescription(/no field \{\{nmae\}\}/);
  await content.fill("Hi {{name | there}}, we **shipped**.");
  await expect(page.frameLocator("iframe").locator(".notes")).toHaveText("Hi Reader 1, we shipped.");

  await page.getByLabel("Later").check();
  await page.getByLabel("Time zone").selectOption("Europe/Berlin");
  await page.getByLabel("Date and time").fill("2099-03-29T02:30");
  await expect(page.getByLabel("Date and time")).toHaveAccessibleDescription(/the clocks skip it/);
  await page.getByLabel("Date and time").fill("2099-07-01T12:00");
  await expect(page.getByRole("status", { name: "Times" })).toContainText("Wed 1 Jul 2099, 12:00");
  await expectAccessible(page);
  await button("Schedule").click();

  await expect(button("Unschedule")).toBeVisible();
  await expect(page.getByLabel("Date and time")).toHaveValue("2099-07-01T12:00");
  expect(await db().post.findFirst()).toMatchObject({
    scheduledAt: new Date("2099-07-01T10:00Z"),
    timeZone: "Europe/Berlin",
  });
  await button("Send me a test").click();
  await expect.poll(() => site.resend.mails).toMatchObject([{ to: ["ada@example.com"] }]);

  // Its time comes.
  await db().post.updateMany({ data: { scheduledAt: new Date() } });
  await db().job.updateMany({ data: { dueAt: new Date() } });
  await site.product.tick();
  expect(site.resend.mailsTo("reader-2@example.com")).toMatchObject([
    {
      subject: "News for Reader 2",
      html: expect.stringContaining("Hi Reader 2, we <strong>shipped</strong>"),
    },
  ]);

  await page.reload({ waitUntil: "networkidle" });
  await expect(page.getByRole("img", { name: /Sent: 2, Failed: 1/ })).toBeVisible();
  await expectAccessible(page);
  site.resend.rejects = [];
  await button("Retry 1 failed").click();
  await expect(page.getByRole("row", { name: /reader-3@example.com.*Sent/ })).toBeVisible({
    timeout: 20_000,
  });
  expect(site.resend.mails).toHaveLength(4);
});
