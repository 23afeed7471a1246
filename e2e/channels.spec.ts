import { expect, test, type Page } from "@playwright/test";
import { db } from "@/lib/platform/db";
import { HOOK_CHANNELS, startHooks } from "./stand-ins/hooks";
import { createMember, expectAccessible, startDashboard } from "./support/dashboard";
import { subscribeDestination } from "./support/destinations";

let hooks: Awaited<ReturnType<typeof startHooks>>;
let site: Awaited<ReturnType<typeof startDashboard>>;
test.beforeAll(async () => {
  hooks = await startHooks();
  site = await startDashboard(hooks.settings);
});
test.afterAll(() => Promise.all([site.stop(), hooks.close()]));

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function choose(page: Page, kind: string) {
  await press(page, "Add a destination");
  await page.getByRole("radio", { name: kind, exact: true }).check();
}

test("each channel is added and hears a release, and one that is gone is reported and mended", async ({
  page,
}) => {
  const member = await createMember();
  await site.signIn(page.context(), member);
  await page.goto(`${site.url}/dashboard/${member.workspaceId}/destinations`);
  const rooms = Object.fromEntries(HOOK_CHANNELS.map((channel) => [channel, hooks.addRoom(channel)]));
  const dialog = page.getByRole("dialog");

  const telegram = (rooms.telegram = hooks.addRoom("telegram"));
  await choose(page, "Telegram");
  await page.getByLabel("Bot token").fill(telegram.fields.token!);
  await press(page, "Find my chats");
  await press(page, "Releases");
  await expectAccessible(page);
  await press(page, "Add");
  await expect(dialog.getByRole("status")).toHaveText("Sent");
  await press(page, "Close");

  const webhook = rooms.webhook!;
  await choose(page, "Webhook");
  const field = page.getByLabel("Endpoint URL");
  await field.fill("http://localhost/hook");
  await press(page, "Add");
  await expect(field).toHaveAccessibleDescription(/ALLOWED_PRIVATE_HOSTS/);
  await field.fill(webhook.fields.url!);
  await press(page, "Add");
  const first = await dialog.getByText(/^whsec_/).innerText();
  await expectAccessible(page);
  await press(page, "Done");
  await press(page, "More for Webhook to 127.0.0.1");
  await page.getByRole("menuitem", { name: "Rotate its secret" }).click();
  await press(page, "Rotate");
  webhook.room.signingSecret = await dialog.getByText(/^whsec_/).innerText();
  expect(webhook.room.signingSecret).not.toBe(first);

  const api = `${site.url}/api/v1/workspaces/${member.workspaceId}/destinations`;
  for (const { fields } of Object.values(rooms).filter((each) => each !== telegram && each !== webhook))
    await expect(await page.request.post(api, { data: fields })).toBeOK();
  const repo = site.github.addRepo("acme/widget");
  repo.release("v1.0.0");
  for (const { id } of await db().destination.findMany({ where: { lane: { not: null } } }))
    await subscribeDestination(id, repo.fullName);
  repo.release("v1.1.0");
  await site.product.tick({ all: true });
  for (const { room } of Object.values(rooms)) expect(room.messages.at(-1)?.text).toContain("/tag/v1.1.0");

  rooms.teams!.room.deleted = true;
  repo.release("v1.2.0");
  await site.product.tick({ all: true });
  const [notice] = site.resend.mailsTo("ada@example.com");
  await page.goto(/http\S+from=disabled/.exec(notice!.text!)![0]);
  await expect(page.getByRole("listitem").filter({ hasText: "Disabled" })).toContainText(
    "The workflow was turned off",
  );

  const { label } = await db().destination.findFirstOrThrow({ where: { channel: "teams" } });
  const moved = (rooms.moved = hooks.addRoom("teams"));
  await press(page, `More for ${label}`);
  await page.getByRole("menuitem", { name: "Change its address" }).click();
  await dialog.getByLabel(/URL/).fill(moved.fields.url!);
  await press(page, "Save");
  await expect(dialog.getByRole("status")).toHaveText("Sent");
  await press(page, "Close");
  const row = page.getByRole("main").getByRole("listitem").filter({ hasText: label! });
  await expect(row).toContainText(/Active.*1 project/);
  expect(moved.room.messages).toHaveLength(1);

  const html = await page.content();
  expect(Object.values(rooms).filter(({ room }) => html.includes(room.token))).toEqual([]);
});
