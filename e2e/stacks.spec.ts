import { readFileSync } from "node:fs";
import { expect, test, type Page } from "@playwright/test";
import { inPackage } from "@/bin/paths.mjs";
import { ago, DAY } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";

let site: Awaited<ReturnType<typeof startDashboard>>;
test.beforeAll(async () => void (site = await startDashboard()));
test.afterAll(() => site.stop());

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const follow = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true }).click();

const { packages } = JSON.parse(readFileSync(inPackage("package-lock.json"), "utf8"));
const direct = Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies });
/** Two of our direct dependencies that have no scope, and one plain version in the whole tree. */
const [near, far] = direct
  .filter(
    (name) => Object.keys(packages).filter((path) => path.endsWith(`node_modules/${name}`)).length === 1,
  )
  .map((name) => ({ name, version: packages[`node_modules/${name}`].version }))
  .filter(({ name, version }) => !name.startsWith("@") && /^[1-9]\d*\.\d+\.\d+$/.test(version));

async function drop(page: Page, name: string, text = readFileSync(inPackage(name), "utf8")) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.getByLabel(/^Drop/).dispatchEvent("drop", { dataTransfer });
}

test("from this project's own lockfile to an advisory's alert, and its dismissal", async ({ page }) => {
  const email = "ada@example.com";
  const member = await createMember(email);
  const majorAfter = (version, steps) => `${parseInt(version) + steps}.0.0`;
  for (const [index, { name, version }] of [near, far].entries()) {
    const pkg = site.npm.addPackage(name).publish(version, { at: ago(100 * DAY) });
    for (let step = 1; step <= index + 1; step++) pkg.publish(majorAfter(version, step), { at: ago(DAY) });
  }
  const rows = page.getByRole("table", { name: "Dependencies" }).locator("tbody tr");
  const rowOf = (name) => rows.filter({ has: page.getByText(name, { exact: true }) });

  await site.signIn(page.context(), member);
  await page.goto(`${site.url}/dashboard/${member.workspaceId}/stacks`, { waitUntil: "networkidle" });
  await expect(page.getByRole("heading", { name: "Start from a lockfile" })).toBeVisible();
  await follow(page, "New stack");

  const scope = await test.step("the preview asks nobody", async () => {
    await drop(page, "package.json", '{\n  "dependencies": {\n    "a": 1.0.0\n}');
    await expect(page.getByRole("main").getByRole("alert")).toContainText("package.json, line 3");
    await press(page, "Remove package.json");
    await drop(page, "package-lock.json", '{ "lockfileVersion": 1, "dependencies": {} }');
    await expect(page.getByText("Add package.json too")).toBeVisible();
    await press(page, "Remove package-lock.json");
    await drop(page, "package-lock.json");
    await expect(page.getByRole("list", { name: "Files read" }).getByRole("listitem")).toHaveCount(1);
    await expect(page.getByText("Add package.json too")).toBeHidden();
    await page.getByLabel(/^Drop/).setInputFiles(inPackage("package.json"));
    await expect(page.getByRole("list", { name: "Files read" }).getByRole("listitem")).toHaveCount(2);

    await page.getByRole("group", { name: "Scopes in these files" }).getByRole("button").first().click();
    const scope = (await page.getByLabel("Private scopes").inputValue()).replace("*", "");
    await page.getByLabel("Search the names").fill(scope);
    await expect(page.getByRole("list", { name: "Stay private" })).toContainText(scope);
    await expect(page.getByRole("list", { name: "Go to public registries and OSV" })).toHaveText(
      "None match.",
    );
    await press(page, "Create stack");
    await expect(page.getByLabel("Name", { exact: true })).toHaveAccessibleDescription("Enter a name.");
    await expectAccessible(page);
    expect([site.npm.requests, site.osv.requests]).toEqual([[], []]);
    return scope;
  });

  await test.step("the table fills in behind a progress bar", async () => {
    const lift = site.npm.fail({ retryAfter: 3600 }, { times: Infinity });
    await page.getByLabel("Name", { exact: true }).fill("Shipbell");
    await press(page, "Create stack");
    const progress = page.getByRole("progressbar", { name: "Looking up versions" });
    await expect(progress).toBeVisible();
    await expect(rows.getByRole("cell", { name: "Looking up…" }).first()).toBeVisible();

    const waiting = { kind: "stackLookUp", leaseToken: null, dueAt: { gt: new Date(Date.now() + 60_000) } };
    await expect.poll(() => db().job.count({ where: waiting })).toBe(1);
    lift();
    // A thousand more look-ups would only take time.
    await db().dependency.updateMany({
      where: { direct: false, lookUp: "waiting" },
      data: { lookUp: "missing" },
    });
    await db().provider.deleteMany();
    await db().job.updateMany({ where: waiting, data: { dueAt: new Date(), cursor: {} } });
    await expect(async () => {
      await site.product.tick();
      expect(await db().dependency.count({ where: { lookUp: "waiting" } })).toBe(0);
    }).toPass();
    await expect(progress).toBeHidden();
    expect(JSON.stringify([site.npm.requests.map(({ name }) => name), site.osv.batches()])).not.toContain(
      scope,
    );

    await follow(page, "Behind");
    await expect(page).toHaveURL(/sort=versions&order=desc/);
    await expect(rows.nth(0)).toContainText(
      `${far.version} ${majorAfter(far.version, 2)} major2 versions3 months`,
    );
    await expect(rows.nth(1)).toContainText(near.name);
    await expect(rowOf(far.name)).toContainText("None");
    await expectAccessible(page);
    await page.getByLabel("Search dependencies").fill(scope);
    await expect(rows.first()).toContainText(/Private, never looked up.*Not checked private name/);
  });

  await test.step("an advisory comes by mail, and is dismissed", async () => {
    const fixed = majorAfter(far.version, 1);
    site.osv.publish({
      package: `npm:${far.name}`,
      severity: "CRITICAL",
      summary: "It runs any code",
      fixed,
    });
    await site.product.tick({ all: true });
    await expect.poll(() => site.resend.mailsTo(email).length).toBe(1);
    const [mail] = site.resend.mailsTo(email);
    expect(mail.subject).toContain(`Critical advisory for ${far.name} ${far.version}`);

    await page.goto(/http\S+findingId=\d+/.exec(mail.text)[0], { waitUntil: "networkidle" });
    const finding = page.getByRole("article");
    await expect(finding).toContainText(new RegExp(`It runs any code.*First fixed in ${fixed}`));
    await press(page, "Dismiss");
    await page.getByLabel("Reason").fill("We never call it");
    await page.keyboard.press("Enter");
    await expect(finding).toContainText(/Dismissed by ada@example\.com .*: We never call it/);
    await expect(page.getByRole("dialog")).toBeHidden();
    await expectAccessible(page);

    await follow(page, "Dependencies");
    await follow(page, "Major behind 2");
    await expect(rows).toHaveCount(2);
    await expect(rowOf(far.name)).toContainText("1 dismissed");
    await follow(page, far.name);
    await expect(page.getByRole("heading", { level: 1 })).toContainText(far.name);
    await expectAccessible(page);
  });

  await test.step("with OSV down, nothing passes for checked", async () => {
    site.osv.fail(503, { times: Infinity });
    await site.product.tick({ all: true });
    await follow(page, "Stacks");
    await expect(page.getByText("Advisories not checked")).toBeVisible();
    await expectAccessible(page);
    await follow(page, "Shipbell");
    await expect(page.getByText(/check for advisories failed\..*The last good check was/)).toBeVisible();
    await expect(rowOf(near.name)).toContainText("Not checked OSV did not answer");
    await expect(page.getByRole("cell", { name: "None", exact: true })).toHaveCount(0);
  });

  await test.step("settings are saved, and other files show their changes first", async () => {
    await page.getByRole("navigation", { name: "Stack" }).getByRole("link", { name: "Settings" }).click();
    await press(page, "Add override");
    await page.getByRole("dialog").getByLabel("Pattern").fill(near.name);
    await page.getByRole("dialog").getByLabel("Security only").check();
    await press(page, "Save override");
    await expect(page.getByRole("list", { name: "Overrides" })).toContainText(`${near.name}Security only`);
    await expectAccessible(page);

    await press(page, "Update files");
    const raised = majorAfter(far.version, 2);
    await drop(page, "package.json", JSON.stringify({ dependencies: { [far.name]: raised } }));
    await expect(page.getByRole("list", { name: "Changed" })).toHaveText(
      `${far.name} ${far.version} → ${raised}`,
    );
    await expect(page.getByText("Left out since the last sync: package-lock.json.")).toBeVisible();
    expect(await db().dependency.count()).toBeGreaterThan(direct.length);
    await press(page, "Apply changes");
    await expect(page.getByRole("dialog")).toBeHidden();
    await follow(page, "Dependencies");
    await expect(rows).toHaveText([/Up to date/]);
  });
});
