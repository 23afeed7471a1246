// Where mail goes when no provider is set.
import { expect, test } from "@playwright/test";
import { startGitHub } from "./stand-ins/github";
import { startProduct } from "./support/product";

let github, product;

test.beforeAll(async () => {
  github = await startGitHub();
  github.addRepo("acme/app").release("v1.0.0", { publishedAt: Date.now() - 86_400_000 });
  product = await startProduct({ GITHUB_API_URL: github.url });
});

test.afterAll(async () => {
  await product.stop();
  await github.close();
});

async function subscribe(email) {
  const response = await fetch(`${product.url}/api/subscribe`, {
    method: "POST",
    headers: { "x-api-key": product.apiKey },
    body: new URLSearchParams({ email, repo: "acme/app" }),
  });
  expect(response.status).toBe(200);
}

test("the mailbox shows mail as it arrives, with working links, a text part and older pages", async ({
  page,
}) => {
  const list = page.getByRole("navigation", { name: "Mails" }).getByRole("listitem");
  const mail = page.frameLocator("iframe");
  await page.goto(product.mailboxUrl);
  await expect(page.getByRole("heading", { name: "No mail yet" })).toBeVisible();

  await subscribe("first@example.com");
  const opened = page.waitForEvent("popup");
  await mail.getByRole("link", { name: "Confirm subscription" }).click();
  const tab = await opened;
  await tab.getByRole("button", { name: "Confirm subscription" }).click();
  await expect(tab.getByRole("heading", { name: "You are subscribed" })).toBeVisible();
  await tab.close();

  const title = "<img src=x onerror=alert(1)>";
  github.repo("acme/app").release("v1.1.0", { name: title, body: "Faster **starts**." });
  await product.tick({ all: true });
  await expect(page.getByRole("heading", { name: "New release: acme/app v1.1.0" })).toBeVisible();
  await expect(mail.getByText(title, { exact: true })).toBeVisible();
  await expect(page.locator("iframe")).not.toHaveAttribute("sandbox", /allow-scripts|allow-same-origin/);

  await list.last().click();
  await expect(page.getByRole("heading", { name: "Confirm your subscription" })).toBeVisible();
  await page.getByRole("link", { name: "Text" }).click();
  await expect(page.locator("pre")).toContainText(`${product.url}/confirm/`);

  await Promise.all(Array.from({ length: 49 }, (_, index) => subscribe(`later-${index}@example.com`)));
  await page.getByRole("link", { name: "Older" }).click();
  await expect(list).toHaveText([/first@example.com/]);
  await page.getByRole("link", { name: "Newest" }).click();
  await expect(list).toHaveCount(50);
});

test("a wrong key is the 404 page", async ({ page }) => {
  expect((await page.goto(`${product.url}/mailbox/${"0".repeat(64)}`)).status()).toBe(404);
  await expect(page.getByRole("heading", { name: "Page not found" })).toBeVisible();
  await expect(page).toHaveTitle("Not found · Shipbell");
});

test("a public site with no provider says that the mail waits, and its cookie is Secure", async ({
  page,
}) => {
  const site = await startProduct({
    GITHUB_API_URL: github.url,
    BASE_URL: "https://releases.example.com",
    HOST: "127.0.0.1",
  });
  try {
    await page.goto(`${site.url}/?repo=acme/app`);
    await page.getByLabel("Email").fill("ada@example.com");
    await page.getByRole("button", { name: "Subscribe" }).click();
    await expect(page.getByText("This site cannot send mail yet")).toBeVisible();
    expect(await page.context().cookies()).toMatchObject([{ secure: true }]);
  } finally {
    await site.stop();
  }
});
