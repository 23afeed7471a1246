// The subscribe form, its preview, and the pages that need no mail.
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { startGitHub } from "./stand-ins/github";
import { startProduct } from "./support/product";

let github, product;

const daysAgo = (days) => ({ publishedAt: Date.now() - days * 86_400_000 });

test.beforeAll(async () => {
  github = await startGitHub();
  const library = github.addRepo("acme/library", { description: "Does one thing.", stars: 1234 });
  const history = {
    "v1.0.0": 400,
    "v1.1.0": 90,
    "v2.0.0-rc.1": 50,
    "v2.0.0": 40,
    "v1.1.1": 20,
    "v2.0.1": 10,
  };
  for (const [tag, days] of Object.entries(history)) library.release(tag, daysAgo(days));
  const monorepo = github.addRepo("acme/monorepo");
  ["core@1.0.0", "cli@1.0.0", "core@1.1.0"].forEach((tag, index) =>
    monorepo.release(tag, daysAgo(30 - index)),
  );
  product = await startProduct({
    GITHUB_API_URL: github.url,
    GITHUB_TOKEN: "test-token",
    TRUSTED_PROXIES: "127.0.0.1",
    SCHEDULER: "external",
  });
});

test.afterAll(async () => {
  await product.stop();
  await github.close();
});

const open = (page, path) => page.goto(product.url + path, { waitUntil: "networkidle" });
const subscribeButton = (page) => page.getByRole("button", { name: "Subscribe" });
const release = (page, tag) =>
  page.getByRole("listitem").filter({ has: page.getByRole("link", { name: tag, exact: true }) });

for (const javaScriptEnabled of [true, false]) {
  test.describe(javaScriptEnabled ? "with JavaScript" : "without JavaScript", () => {
    test.use({ javaScriptEnabled });
    const preview = (page) => javaScriptEnabled || page.getByRole("button", { name: "Preview" }).click();

    test("the preview follows the rule", async ({ page }) => {
      await open(page, "/?repo=ACME/library");
      await expect(page.getByText("Does one thing.")).toBeVisible();
      await expect(page.getByText("would have sent 4 alerts in the last year")).toBeVisible();
      await expect(release(page, "v2.0.0-rc.1")).toContainText("Not sent: a prerelease");

      await page.getByLabel("Email").fill("kept@example.com");
      await page.getByLabel("Major only").check();
      await preview(page);
      await expect(page.getByText("would have sent 1 alert in the last year")).toBeVisible();
      await expect(release(page, "v2.0.1")).toContainText("Not sent: too small a change");

      await page.getByLabel("Every release").check();
      await page.getByText("More options").click();
      await expect(page.getByText("Packages")).toBeHidden();
      await page.getByLabel("Release line").fill("1.x");
      await preview(page);
      await expect(release(page, "v2.0.1")).toContainText("Not sent: outside the range");
      await expect(page.getByLabel("Email")).toHaveValue("kept@example.com");
      expect(page.url()).not.toContain("kept");
    });

    test("a monorepo's streams do not carry over to another repository", async ({ page }) => {
      await open(page, "/?repo=acme/monorepo");
      await page.getByText("More options").click();
      await page.getByLabel("core").check();
      await preview(page);
      await expect(release(page, "cli@1.0.0")).toContainText("Not sent: another package");

      await page.getByLabel("Repository").fill("acme/library");
      await preview(page);
      await expect(page.getByText("would have sent 4 alerts")).toBeVisible();
      await expect(page.getByLabel("core")).toHaveCount(0);
    });

    test("errors stand beside their fields, and all input is kept", async ({ page }) => {
      const [repo, email, include] = ["Repository", "Email", "Include"].map((name) => page.getByLabel(name));
      await open(page, "/");
      await repo.fill("not a name");
      await email.fill("ada@");
      await page.getByLabel("Major only").check();
      await page.getByLabel("Prereleases too").check();
      await page.getByText("More options").click();
      await include.fill("(");
      await subscribeButton(page).click();
      await expect(email).toHaveAccessibleDescription(/Enter an email address/);
      await expect(repo).toHaveAccessibleDescription(/Enter a repository/);
      await expect(include).toHaveAccessibleDescription(/Use a regular expression/);
      await expect(include).toHaveValue("(");

      await repo.fill("acme/missing");
      await email.fill("ada@example.com");
      await include.fill("^v");
      await subscribeButton(page).click();
      await expect(repo).toHaveAccessibleDescription(/not found on GitHub/);

      const mend = github.fail(500, { times: Infinity });
      await repo.fill("acme/unreachable");
      await subscribeButton(page).click();
      await expect(repo)
        .toHaveAccessibleDescription(/GitHub cannot be reached/)
        .finally(mend);
      await expect(repo).toHaveValue("acme/unreachable");
      await expect(email).toHaveValue("ada@example.com");
      await expect(include).toHaveValue("^v");
      await expect(page.getByLabel("Major only")).toBeChecked();
      await expect(page.getByLabel("Prereleases too")).toBeChecked();
    });

    test("a project's page shows its timeline and subscribes to it", async ({ page }) => {
      await open(page, "/?repo=acme/library");
      await page.getByRole("link", { name: "Full timeline" }).click();
      await expect(page).toHaveTitle("Releases of acme/library · Shipbell");
      await expect(page.getByText("1.2K stars")).toBeVisible();
      await expect(release(page, "v2.0.1")).toContainText(/latest.*patch.*10 days ago/);
      await expect(release(page, "v1.1.1")).toContainText("backport");

      await page.getByLabel("Email").fill(`page-${javaScriptEnabled}@example.com`);
      await subscribeButton(page).click();
      await expect(page.getByText("to follow acme/library")).toBeVisible();
      await expect(page.getByText("went to the local mailbox")).toBeVisible();
      expect(await page.content()).not.toContain(new URL(product.mailboxUrl).pathname);
    });
  });
}

test("typing asks GitHub once, and the preview leaves the button where it was", async ({ page }) => {
  github.addRepo("acme/typed-slowly", { archived: true }).tag("v1.0.0");
  await page.setViewportSize({ width: 390, height: 844 });
  await page.clock.install();
  await open(page, "/");
  await page.clock.pauseAt(Date.now() + 60_000);
  const place = await subscribeButton(page).boundingBox();
  const earlier = github.requests.length;

  for (const key of "acme/typed-slowly") {
    await page.getByLabel("Repository").press(key);
    await page.clock.runFor(300);
  }
  await page.clock.resume();
  await expect(page.getByText("It is archived")).toBeVisible();
  await expect(page.getByText("followed by its tags")).toBeVisible();
  await expect(page.getByText("would have sent")).toBeHidden();
  const asked = github.requests.slice(earlier).flatMap((request) => request.names);
  expect(new Set(asked)).toEqual(new Set(["acme/typed-slowly"]));
  expect(await subscribeButton(page).boundingBox()).toEqual(place);

  await page.getByLabel("Repository").fill("two lines of error");
  await page.getByLabel("Repository").blur();
  await expect(page.getByText("Enter a repository")).toBeVisible();
  expect(await subscribeButton(page).boundingBox()).toEqual(place);
});

test("an answer about an earlier name is dropped", async ({ page }) => {
  await open(page, "/");
  await page.route("**/api/preview", () => {}, { times: 1 });
  const [held, dropped] = [page.waitForRequest("**/api/preview"), page.waitForEvent("requestfailed")];
  await page.getByLabel("Repository").fill("acme/monorepo");
  await held;
  await page.getByLabel("Repository").fill("acme/library");
  expect(await dropped).toBe(await held);
  await expect(page.getByRole("heading", { name: "acme/library" })).toBeVisible();
});

test("a throttled visitor is told when to try again", async ({ page }) => {
  const headers = { "x-forwarded-for": "203.0.113.7" };
  for (let count = 0; count < 30; count++)
    await page.request.post(`${product.url}/api/preview`, {
      headers,
      data: { project: `acme/guess-${count}` },
    });
  await page.setExtraHTTPHeaders(headers);
  await open(page, "/?repo=acme/one-more");
  await expect(page.getByLabel("Repository")).toHaveAccessibleDescription(/Try again in 2 minutes/);
});

test("a lost connection costs no input", async ({ page, context }) => {
  await open(page, "/?repo=acme/library");
  await page.getByLabel("Email").fill("offline@example.com");
  await context.setOffline(true);
  await subscribeButton(page).click();
  await expect(page.getByText("This site cannot be reached")).toBeVisible();
  await context.setOffline(false);
  await subscribeButton(page).click();
  await expect(page.getByText("our mail to offline@example.com")).toBeVisible();
});

test("private, blocked and unknown projects have the same 404 page", async ({ page }) => {
  github.addRepo("acme/private", { private: true });
  github.addRepo("acme/blocked").blocked = "dmca";
  const texts = new Set();
  for (const name of ["acme/private", "acme/blocked", "acme/unknown"]) {
    await page.request.get(`${product.url}/?repo=${name}`);
    expect((await page.goto(`${product.url}/projects/github/${name}`)).status()).toBe(404);
    await expect(page.getByRole("link", { name: "Look it up" })).toHaveAttribute("href", `/?repo=${name}`);
    texts.add(await page.getByRole("main").innerText());
  }
  expect(texts.size).toBe(1);
});

test("hostile names, descriptions and titles stay text", async ({ page }) => {
  const markup = `"></script><img src=x onerror=alert(1)>`;
  const tag = `v1.0.0-<img/src=x>${"w".repeat(200)}`;
  const repo = github.addRepo("acme/hostile", { description: `Description ${markup}` });
  repo.release("v0.1.0", { name: `Title ${markup}` });
  repo.release(tag);
  await page.setViewportSize({ width: 390, height: 844 });

  for (const path of ["/?repo=acme/hostile", "/projects/github/acme/hostile"]) {
    await open(page, path);
    for (const text of [`Description ${markup}`, `Title ${markup}`, tag])
      await expect(page.getByText(text).first()).toBeVisible();
    await expect(page.locator("img:not([src$='/badge.svg'])")).toHaveCount(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
  await open(page, `/?repo=${encodeURIComponent(markup)}`);
  await expect(page.getByLabel("Repository")).toHaveValue(markup);
});

test("the start page loads under 175 KB of gzipped JavaScript", async ({ page }) => {
  const scripts = [];
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.body()));
  await open(page, "/?repo=acme/library");
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(175_000);
});

test("the footer leads to Swagger UI, which lists the operations", async ({ page }) => {
  expect((await page.goto(`${product.url}/no-such-page`)).status()).toBe(404);
  await page.getByRole("link", { name: "API docs" }).click();
  // Of a long list, it draws only the rows in view.
  const rows = page.locator("[data-path]");
  const seen = new Set<string>();
  await expect(rows.first()).toBeVisible();
  await expect(async () => {
    for (const path of await rows.allInnerTexts()) seen.add(path.replaceAll("\u200b", ""));
    await page.evaluate(() => {
      const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
      scrollTo(0, isAtEnd ? 0 : scrollY + innerHeight);
    });
    expect([...seen]).toEqual(
      expect.arrayContaining(["/api/subscribe", "/api/confirm/{token}", "/api/v1/subscriptions"]),
    );
  }).toPass({ intervals: [50] });
});
