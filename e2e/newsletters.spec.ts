import { createServer } from "node:http";
import { once } from "node:events";
import { expect, test, type Page } from "@playwright/test";
import { db } from "@/lib/platform/db";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";
import { addReaders, addTopic } from "./support/readers";
import { tokenIn } from "./support/subscribers";

let site: Awaited<ReturnType<typeof startDashboard>>;
test.beforeAll(async () => void (site = await startDashboard()));
test.afterAll(() => site.stop());

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const heading = (page: Page, name: string) => expect(page.getByRole("heading", { name })).toBeVisible();

async function confirmLink(email: string) {
  await expect.poll(() => site.resend.mailsTo(email).length).toBe(1);
  return `${site.url}/confirm/${tokenIn(site.resend.mailsTo(email)[0], "confirm")}`;
}

// Neither the owner's zone nor the post's.
test.use({ timezoneId: "America/Los_Angeles" });

test("writes, schedules and receives a post", async ({ page }) => {
  const ada = await createMember();
  const topic = await addTopic({ workspaceId: ada.workspaceId });
  await addReaders(topic.id, 3);
  site.resend.mails.length = 0;
  site.resend.rejects = ["reader-3@example.com"];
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
  await press(page, "Schedule");

  await expect(page.getByRole("button", { name: "Unschedule" })).toBeVisible();
  await expect(page.getByLabel("Date and time")).toHaveValue("2099-07-01T12:00");
  expect(await db().post.findFirst({ where: { topicId: topic.id } })).toMatchObject({
    scheduledAt: new Date("2099-07-01T10:00Z"),
    timeZone: "Europe/Berlin",
  });
  await press(page, "Send me a test");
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
  await press(page, "Retry 1 failed");
  await expect(page.getByRole("row", { name: /reader-3@example.com.*Sent/ })).toBeVisible({
    timeout: 20_000,
  });
  expect(site.resend.mails).toHaveLength(4);
});

test("an owner makes a topic and imports a file, and a stranger joins from another site without scripts", async ({
  page,
  context,
  browser,
}) => {
  const owner = await createMember("owner@example.com", { isOperator: true });
  await site.signIn(context, owner);
  await page.goto(`${site.url}/dashboard/${owner.workspaceId}/newsletters`);
  await press(page, "New topic");
  await page.getByLabel("Name").fill("Harbour notes");
  await press(page, "Create topic");

  await press(page, "Import");
  const buffer = Buffer.from("E-mail;Backup mail\na@example.com;x@example.com\nA@example.com;\nnope;\n");
  await page.getByLabel("CSV file").setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer });
  await page.getByLabel("Column with the addresses").fill("1");
  await expect(page.getByText("2 to import · 1 invalid")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Start import");
  await expect(page.getByText("1 added · 1 duplicate · 0 suppressed · 1 invalid")).toBeVisible();
  await expect(page.getByRole("table", { name: "Subscribers" })).toContainText("a@example.com");
  await expectAccessible(page);

  await page.getByRole("navigation", { name: "Topic" }).getByRole("link", { name: "Settings" }).click();
  const snippet = await page.locator("pre").innerText();
  const blog = createServer((_, response) => response.setHeader("content-type", "text/html").end(snippet));
  await once(blog.listen(0, "127.0.0.1"), "listening");
  const stranger = await browser.newContext({ javaScriptEnabled: false });
  const form = await stranger.newPage();
  await form
    .goto(`http://127.0.0.1:${(blog.address() as { port: number }).port}`)
    .finally(() => blog.close());
  await form.getByLabel("Email address").fill("b@example.com");
  const [tab] = await Promise.all([stranger.waitForEvent("page"), press(form, "Subscribe")]);
  await heading(tab, "Check your inbox");
  expect(await stranger.cookies()).toEqual([]);
  await tab.goto(await confirmLink("b@example.com"));
  await press(tab, "Confirm subscription");
  await heading(tab, "You are subscribed");
  await stranger.close();
});

test("a visitor reads the archive, subscribes in one click, and leaves", async ({
  page,
  context,
  request,
}) => {
  const { id: topicId } = await addTopic({ signUp: true, archive: true });
  const createdAt = new Date();
  await db().post.create({
    data: { topicId, title: "First post", content: "Hello", status: "sent", createdAt, startedAt: createdAt },
  });
  const home = `${site.url}/newsletters/${topicId}`;
  const feed = await request.get(`${home}/feed.xml`);
  expect(await feed.text()).toContain("First post");
  expect(
    (await request.get(`${home}/feed.xml`, { headers: { "if-none-match": feed.headers().etag! } })).status(),
  ).toBe(304);

  await page.goto(home);
  await page.getByRole("link", { name: "First post" }).click();
  await expect.poll(() => db().archiveCount.findFirst()).toMatchObject({ views: 1 });
  await page.getByRole("link", { name: "Subscribe" }).click();
  await expect.poll(() => db().archiveCount.findFirst()).toMatchObject({ views: 1, timed: 1 });
  expect(await context.cookies()).toEqual([]);
  await expectAccessible(page);

  await page.getByLabel("Email address").fill("c@example.com");
  await press(page, "Subscribe");
  await heading(page, "Check your inbox");
  await page.goto(await confirmLink("c@example.com"));
  await heading(page, "You are subscribed");
  await page.getByRole("link", { name: "Unsubscribe" }).click();
  await heading(page, "You are still subscribed");
  expect(
    (await request.post(page.url(), { form: { "List-Unsubscribe": "One-Click" }, maxRedirects: 0 })).status(),
  ).toBe(200);
  await page.reload();
  await press(page, "Undo");
  await heading(page, "You are still subscribed");
});
