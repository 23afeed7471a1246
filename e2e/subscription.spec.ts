// From the subscribe form to unsubscribing, by the links in the mails that Resend accepted.
import { expect, test } from "@playwright/test";
import { startGitHub } from "./stand-ins/github";
import { startResend } from "./stand-ins/resend";
import { startProduct } from "./support/product";

let github, resend, product;

test.beforeAll(async () => {
  [github, resend] = await Promise.all([startGitHub(), startResend()]);
  product = await startProduct({
    GITHUB_API_URL: github.url,
    GITHUB_TOKEN: "test-token",
    RESEND_BASE_URL: resend.url,
    RESEND_API_KEY: resend.apiKey,
    SCHEDULER: "external",
  });
});

test.afterAll(async () => {
  await product.stop();
  await Promise.all([github.close(), resend.close()]);
});

const heading = (page) => page.getByRole("heading", { level: 1 });
const press = (page, name) => page.getByRole("button", { name }).click();
const subjectsTo = (email) => resend.mailsTo(email).map((mail) => mail.subject);

/** A project with one old release, and an address, that no other test uses. */
function newcomer(name) {
  const repo = github.addRepo(`acme/${name}`);
  repo.release("v1.0.0", { publishedAt: Date.now() - 86_400_000 });
  return { repo, email: `${name}@example.com` };
}

/** Sends the form, and returns the link in the mail that follows. */
async function ask(page, { repo, email }, choice = "Every release") {
  const earlier = resend.mailsTo(email).length;
  await page.goto(product.url);
  await page.getByLabel("Repository").fill(` ${repo.htmlUrl}/releases `);
  await page.getByLabel(choice).check();
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Email").press("Enter");
  await expect(page.getByRole("heading", { name: "Check your inbox" })).toBeVisible();
  await expect(page.getByText("not subscribed yet")).toBeVisible();
  expect(page.url()).toBe(`${product.url}/`);
  await expect.poll(() => resend.mailsTo(email)).toHaveLength(earlier + 1);
  return /http\S+\/confirm\/\w+/.exec(resend.mailsTo(email).at(-1).text)[0];
}

/** Returns the unsubscribe link. */
async function follow(page, who) {
  await page.goto(await ask(page, who));
  return product.url + (await page.getByRole("link", { name: "Unsubscribe" }).getAttribute("href"));
}

async function isConfirmed({ email }) {
  const headers = { "x-api-key": product.apiKey };
  const response = await fetch(`${product.url}/api/subscriptions?email=${email}`, { headers });
  return (await response.json()).some((subscription) => subscription.confirmed);
}

async function ship(repo, tag) {
  repo.release(tag);
  await product.tick({ all: true });
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });

    test("subscribe, confirm, sample, release, unsubscribe and undo", async ({ page }) => {
      const who = newcomer(`walk-${javaScriptEnabled}`);
      const { repo, email } = who;
      await page.goto(await ask(page, who, "Minor and major"));
      if (!javaScriptEnabled) {
        await expect(heading(page)).toHaveText("You are not subscribed yet");
        await press(page, "Confirm subscription");
      }
      await expect(heading(page)).toHaveText("You are subscribed");
      await expect(page.getByText("Minor and major releases")).toBeVisible();

      await press(page, "Send me the latest release as a sample");
      await expect(page.getByRole("status")).toHaveText("A sample of v1.0.0 is on its way.");
      await expect.poll(() => subjectsTo(email)).toHaveLength(2);
      await ship(repo, "v1.0.1");
      await ship(repo, "v1.1.0");

      await page.goto(/http\S+\/unsubscribe\/\w+/.exec(resend.mailsTo(email).at(-1).text)[0]);
      await press(page, "Unsubscribe");
      await expect(heading(page)).toHaveText("You are unsubscribed");
      expect(await isConfirmed(who)).toBe(false);
      // Dated a second back, since an undo hears whatever shares its second.
      repo.release("v1.2.0", { publishedAt: Date.now() - 1000 });
      await product.tick({ all: true });
      await press(page, "Undo");
      await expect(heading(page)).toHaveText("You are still subscribed");
      await ship(repo, "v1.3.0");

      expect(subjectsTo(email)).toEqual([
        `Confirm your subscription to ${repo.fullName}`,
        `Sample: ${repo.fullName} v1.0.0`,
        `New release: ${repo.fullName} v1.1.0`,
        `New release: ${repo.fullName} v1.3.0`,
      ]);
    });

    test("a bad link answers 404 and says what to do", async ({ page }) => {
      for (const token of ["cut-short", "0".repeat(64)]) {
        expect((await page.goto(`${product.url}/confirm/${token}`)).status()).toBe(404);
        await expect(page.getByRole("link", { name: "Subscribe again" })).toBeVisible();
        expect((await page.goto(`${product.url}/unsubscribe/${token}`)).status()).toBe(404);
        await expect(page.getByText("use the unsubscribe link")).toBeVisible();
      }
    });
  });
}

test("scanners and other browsers change nothing by opening a link", async ({ page, browser }) => {
  const who = newcomer("scanned");
  const elsewhere = await browser.newPage();
  // It has a cookie of its own, from asking for something else.
  await ask(elsewhere, newcomer("unrelated"));

  async function scan(link) {
    for (const method of ["GET", "HEAD"]) {
      const { status, headers } = await fetch(link, { method });
      expect(status).toBe(200);
      expect(Object.fromEntries(headers)).toMatchObject({
        "cache-control": expect.stringContaining("no-store"),
        "referrer-policy": "no-referrer",
        "x-robots-tag": "noindex",
        "x-frame-options": "DENY",
        "x-content-type-options": "nosniff",
      });
    }
    await elsewhere.goto(link, { waitUntil: "networkidle" });
  }

  await scan(await ask(page, who));
  await expect(heading(elsewhere)).toHaveText("You are not subscribed yet");
  expect(await isConfirmed(who)).toBe(false);

  await press(elsewhere, "Confirm subscription");
  await scan(product.url + (await elsewhere.getByRole("link", { name: "Unsubscribe" }).getAttribute("href")));
  expect(await isConfirmed(who)).toBe(true);
  await elsewhere.close();
});

test("the form answers a subscriber as it does a stranger, and confirming changes the rule", async ({
  page,
}) => {
  const who = newcomer("again");
  const first = await ask(page, who);
  const toStranger = await page.getByRole("main").innerText();
  const [cookie] = await page.context().cookies();
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Lax" });
  await page.goto(first);
  await expect(page.getByText("Every stable release")).toBeVisible();
  await expect(heading(page)).toHaveText("You are subscribed");

  const second = await ask(page, who);
  expect(await page.getByRole("main").innerText()).toBe(toStranger);
  expect(await page.context().cookies()).toMatchObject([{ value: cookie.value }]);
  expect(await (await fetch(second)).text()).toContain("Your choices are not saved yet");

  await page.goto(await ask(page, who, "Major only"));
  await expect(heading(page)).toHaveText("You are subscribed");
  await expect(page.getByText("Major releases only")).toBeVisible();
});

for (const Body of [URLSearchParams, FormData]) {
  test(`a mail client's one-click POST unsubscribes, as ${Body.name}`, async ({ page }) => {
    const who = newcomer(Body.name.toLowerCase());
    const link = await follow(page, who);
    expect(await isConfirmed(who)).toBe(true);
    const body = new Body();
    body.set("List-Unsubscribe", "One-Click");
    const post = async (url) => (await fetch(url, { method: "POST", body, redirect: "manual" })).status;

    expect([await post(link), await post(link)]).toEqual([200, 200]);
    expect(await isConfirmed(who)).toBe(false);
    expect(await post(`${product.url}/unsubscribe/${"0".repeat(64)}`)).toBe(404);
  });
}
