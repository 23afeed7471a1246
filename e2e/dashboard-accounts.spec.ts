import { readFileSync } from "node:fs";
import { expect, test, type Page } from "@playwright/test";
import { inPackage } from "@/bin/paths.mjs";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { startGitHubOAuth } from "./stand-ins/github-oauth";
import { startOidc } from "./stand-ins/oidc";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";
import { spawnProduct } from "./support/product";

let site: Awaited<ReturnType<typeof startDashboard>>;
let github: Awaited<ReturnType<typeof startGitHubOAuth>>;
let oidc: Awaited<ReturnType<typeof startOidc>>;

test.beforeAll(async () => {
  [github, oidc] = await Promise.all([startGitHubOAuth(), startOidc()]);
  site = await startDashboard({
    GITHUB_API_URL: github.url,
    AUTH_GITHUB_ID: github.app.id,
    AUTH_GITHUB_SECRET: github.app.secret,
    AUTH_OIDC_ISSUER: oidc.url,
    AUTH_OIDC_ID: "shipbell",
    AUTH_OIDC_SECRET: "oidc-secret",
    AUTH_OIDC_NAME: "Acme ID",
  });
});
test.afterAll(() => Promise.all([site.stop(), github.close(), oidc.close()]));

const INBOX = /\/dashboard\/\d+\/inbox$/;

const press = (scope: Pick<Page, "getByRole">, name: string) =>
  scope.getByRole("button", { name, exact: true }).click();
const whoIs = async (page: Page) => (await page.request.get(`${site.url}/api/v1/account`)).json();

const open = (page: Page, path: string) => page.goto(site.url + path);

async function mailedLink(email: string) {
  await expect.poll(() => site.resend.mailsTo(email).length).toBeGreaterThan(0);
  return /http\S+\/(login|invite)\/\w{64}/.exec(site.resend.mailsTo(email).at(-1)!.text)![0];
}

async function askForLink(page: Page, email: string) {
  await page.getByLabel("Email").fill(email);
  await press(page, "Email me a link");
}

async function confirm(page: Page, action: string, phrase?: string) {
  if (phrase) await page.getByLabel(/to confirm/).fill(phrase);
  await press(page.getByRole("dialog"), action);
}

test("an emailed link survives scanners, is one click where it was asked for, and works once", async ({
  page,
  request,
}) => {
  const { workspaceId } = await createMember("ada@example.com");
  await open(page, `/dashboard/${workspaceId}/account`);
  await askForLink(page, "ada@");
  await expect(page.getByLabel("Email")).toHaveAccessibleDescription(/Enter an email address/);
  await expect(page.getByLabel("Email")).toHaveValue("ada@");
  await expectAccessible(page);
  await askForLink(page, "Ada@example.com");
  await expect(page.getByRole("heading", { name: "Check your inbox" })).toBeVisible();
  await expectAccessible(page);

  const link = await mailedLink("ada@example.com");
  expect([(await request.head(link)).status(), (await request.get(link)).status()]).toEqual([200, 200]);
  const fromElsewhere = { form: { intent: "sign-in" }, headers: { "sec-fetch-site": "cross-site" } };
  expect((await request.post(link, fromElsewhere)).status()).toBe(403);

  await page.goto(link, { waitUntil: "commit" });
  await expect(page).toHaveURL(`${site.url}/dashboard/${workspaceId}/account`);
  const cookie = (await page.context().cookies()).find(({ name }) => name.startsWith("shipbell-session"))!;
  expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Lax" });
  expect((await page.goto(link))!.status()).toBe(404);
  await expect(page.getByRole("heading", { name: "This link is used or has expired" })).toBeVisible();
  await expectAccessible(page);

  await page.request.post(`${site.url}/logout`);
  expect(await page.context().cookies()).not.toContainEqual(expect.objectContaining({ name: cookie.name }));
  await site.signIn(page.context(), { cookie: { name: cookie.name, value: cookie.value } });
  expect((await whoIs(page)).error).toMatch(/Unauthorized/);
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("a newcomer signs up by mail, and stays on this site", async ({ page }) => {
    await open(page, "/login?next=//elsewhere.invalid/");
    await askForLink(page, "new@example.com");
    await expect(page.getByRole("heading", { name: "Check your inbox" })).toBeVisible();
    await page.goto(await mailedLink("new@example.com"));
    await press(page, "Sign in");
    await expect(page).toHaveURL(INBOX);
    expect(await whoIs(page)).toMatchObject({ email: "new@example.com", isOperator: false });
  });
});

test("the launcher's link and the command's sign in the same operator", async ({ page }) => {
  const { DATABASE_URL, BASE_URL } = config();
  const command = [process.execPath, inPackage("dist/shipbell.js"), "login-link"];
  const made = await spawnProduct({ DATABASE_URL, BASE_URL }, { command });

  await page.goto(/Sign in +(\S+)/.exec(site.product.output())![1]!);
  await expectAccessible(page);
  await press(page, "Sign in");
  await expect(page).toHaveURL(INBOX);
  const operator = await whoIs(page);
  expect(operator).toMatchObject({ email: null, isOperator: true });

  expect(await made.exited, made.output()).toBe(0);
  await page.context().clearCookies();
  await page.goto(made.output().trim());
  await press(page, "Sign in");
  await expect(page).toHaveURL(INBOX);
  expect(await whoIs(page)).toEqual(operator);
});

const providers = {
  GitHub: (email: string, verified: boolean) => github.signInAs({ id: 7, login: "grace", email, verified }),
  "Acme ID": (email: string, verified: boolean) =>
    oidc.signInAs({ sub: "7", email, email_verified: verified }),
};
for (const [index, [name, signInAs]] of Object.entries(providers).entries()) {
  test(`${name} links on a verified address, and then knows the account by its id`, async ({ page }) => {
    const { user, workspaceId } = await createMember(`grace-${index}@example.com`);
    const next = `/dashboard/${workspaceId}/settings`;
    async function goThrough(email: string, verified: boolean) {
      signInAs(email, verified);
      await page.context().clearCookies();
      await open(page, `/login?next=${next}`);
      await page.getByRole("link", { name: `Continue with ${name}` }).click();
    }

    await goThrough(user.email!, false);
    await expect(page.getByText("has not verified your email address")).toBeVisible();
    expect((await whoIs(page)).error).toMatch(/Unauthorized/);
    for (const email of [user.email!, "changed@example.com"]) {
      await goThrough(email, true);
      await expect(page).toHaveURL(site.url + next);
      expect(await whoIs(page)).toMatchObject({ id: user.id, email: user.email });
    }
  });
}

test("providers are sent back to BASE_URL whatever host is claimed, and a denial is explained", async ({
  page,
}) => {
  const { headers } = await fetch(`${site.url}/api/auth/signin/github`, {
    headers: { "x-forwarded-host": "elsewhere.invalid" },
    redirect: "manual",
  });
  expect(new URL(headers.get("location")!).searchParams.get("redirect_uri")).toBe(
    `${site.url}/api/auth/callback/github`,
  );
  github.signInAs(undefined);
  await open(page, "/api/auth/signin/github");
  await expect(page.getByText("Signing in with that provider did not work")).toBeVisible();
  await expectAccessible(page);
});

test("a team is made, joined, managed and deleted", async ({ page, browser }) => {
  const [owner, other] = [await createMember("owner@example.com"), await createMember("other@example.com")];
  await site.signIn(page.context(), owner);
  await open(page, `/dashboard/${owner.workspaceId}/settings/members`);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Create a workspace" }).click();
  await expect(page).toHaveTitle(/New workspace/);
  await expectAccessible(page);
  await press(page, "Create workspace");
  await expect(page.getByLabel("Name")).toHaveAccessibleDescription("Enter a name.");
  await page.getByLabel("Name").fill("Platform");
  await press(page, "Create workspace");
  for (const email of ["mistyped@example.com", "lin@example.com"]) {
    await page.getByLabel("Email").fill(email);
    await press(page, "Invite");
    await expect(page.getByRole("list", { name: "Open invitations" })).toContainText(email);
  }
  await expectAccessible(page);
  await press(page, "Revoke the invitation of mistyped@example.com");
  await expect(page.getByText("mistyped@example.com")).toBeHidden();

  const guest = await browser.newPage();
  await site.signIn(guest.context(), other);
  await guest.goto(await mailedLink("lin@example.com"));
  await expect(
    guest.getByText(/owner@example.com invites lin@example.com to the workspace Platform/),
  ).toBeVisible();
  await expect(guest.getByText("You are signed in as other@example.com")).toBeVisible();
  await expectAccessible(guest);
  await press(guest, "Accept and sign in");
  await expect(guest).toHaveURL(INBOX);
  expect(await whoIs(guest)).toMatchObject({ email: "lin@example.com" });
  await guest.getByRole("link", { name: "Settings" }).click();
  await expect(guest.getByRole("button", { name: "Leave workspace" })).toBeVisible();
  await expect(guest.getByRole("main").getByText(/API keys|Delete/)).toHaveCount(0);
  await expectAccessible(guest);

  await page.reload();
  await press(page, "Actions for lin@example.com");
  await page.getByRole("menuitem", { name: "Make an owner" }).click();
  await expect(page.getByRole("row", { name: /lin@/ })).toContainText("Owner");
  await press(page, "Actions for lin@example.com");
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await confirm(page, "Remove");
  await expect(page.getByText("lin@example.com")).toHaveCount(0);
  expect((await guest.reload())!.status()).toBe(404);
  await guest.goto(await mailedLink("mistyped@example.com"));
  await expect(guest.getByRole("heading", { name: "This invitation is no longer open" })).toBeVisible();
  await expectAccessible(guest);
  await guest.close();

  await page.getByRole("link", { name: "General" }).click();
  await page.getByLabel("Name").fill("Infra");
  await press(page, "Rename");
  await expect(page.getByText("Renamed")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Leave workspace");
  await confirm(page, "Leave workspace");
  await expect(page.getByRole("dialog")).toContainText("A workspace needs an owner.");
  await press(page, "Cancel");
  await press(page, "Delete workspace");
  await expectAccessible(page);
  await confirm(page, "Delete workspace", "Infra");
  await expect(page).toHaveURL(`${site.url}/dashboard/${owner.workspaceId}/inbox`);
});

test("an API key is shown once, works, and is revoked", async ({ page, request }) => {
  const member = await createMember("keys@example.com");
  await db().apiKey.deleteMany({ where: { workspaceId: member.workspaceId } });
  await site.signIn(page.context(), member);
  await open(page, `/dashboard/${member.workspaceId}/settings/api-keys`);
  await expect(page.getByText("No keys yet")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Name").fill("Deploy");
  await press(page, "Create key");
  const key = await page.getByText(/^sb_[0-9a-f]{64}$/).innerText();
  await expectAccessible(page);
  const useKey = () =>
    request.get(`${site.url}/api/v1/workspaces`, { headers: { authorization: `Bearer ${key}` } });
  expect(await (await useKey()).json()).toMatchObject({ items: [{ id: member.workspaceId }] });

  await page.reload();
  await expect(page.getByRole("row", { name: /Deploy/ })).not.toContainText("never");
  expect(await page.content()).not.toContain(key);
  await expectAccessible(page);
  await press(page, "Revoke Deploy");
  await confirm(page, "Revoke");
  await expect(page.getByText("Deploy")).toHaveCount(0);
  expect((await useKey()).status()).toBe(401);
});

test("an account is edited, exported and deleted", async ({ page }) => {
  const member = await createMember("leaver@example.com");
  await site.signIn(page.context(), member);
  await open(page, `/dashboard/${member.workspaceId}/account`);
  await expectAccessible(page);
  await page.getByLabel("Name").fill("Zoë");
  await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
  await press(page, "Save");
  await expect(page.getByText("Saved")).toBeVisible();

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8"))).toMatchObject({
    user: { name: "Zoë", timeZone: "Asia/Tokyo" },
    workspaces: [{ name: "Personal" }],
  });

  await press(page, "Delete account");
  await confirm(page, "Delete account", "delete my account");
  await expect(page).toHaveURL(`${site.url}/`);
  expect(await db().user.count({ where: { id: member.user.id } })).toBe(0);
});

test("signing out everywhere leads to the sign-in page", async ({ page }) => {
  const member = await createMember("everywhere@example.com");
  await site.signIn(page.context(), member);
  await open(page, `/dashboard/${member.workspaceId}/account`);
  await press(page, "Sign out everywhere");
  await confirm(page, "Sign out everywhere");
  await expect(page).toHaveURL(`${site.url}/login`);
});
