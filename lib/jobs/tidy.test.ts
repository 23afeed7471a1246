import { expect, test } from "vitest";
import {
  addFollowers,
  advance,
  alerts,
  follow,
  github,
  operator,
  resend,
  scan,
  tokenIn,
  told,
  useWorld,
} from "@/e2e/support/world";
import { DAY } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { previewProject } from "@/lib/projects/preview";
import { unsubscribe } from "@/lib/subscriptions/unsubscribe";

useWorld();

test("old history goes, while the seen set, subscriptions and their links stay", async () => {
  const repo = github.addRepo("acme/widget");
  github.addRepo("acme/previewed");
  await previewProject(operator, { project: "acme/previewed" });
  await follow("acme/widget");
  await follow("acme/widget", "left@example.com");
  repo.release("v1.0.0");
  await scan();
  await unsubscribe(tokenIn(alerts("left@example.com")[0], "unsubscribe"));

  advance(89 * DAY);
  await scan();
  expect([await db().delivery.count(), await db().event.count(), await db().address.count()]).toEqual([
    4, 1, 2,
  ]);
  advance(2 * DAY);
  await scan();
  await scan();
  expect([await db().delivery.count(), await db().event.count(), await db().address.count()]).toEqual([
    0, 0, 1,
  ]);
  expect(await db().project.findMany({ include: { releases: true } })).toMatchObject([
    { releases: [{ tag: "v1.0.0" }] },
  ]);
  expect(told()).toEqual(["v1.0.0"]);
  await unsubscribe(tokenIn(alerts("ada@example.com")[0], "unsubscribe"));
  expect(await db().subscription.findMany()).toMatchObject([{ status: "ended" }]);
});

test("what is still owed is kept however old, and a long ledger is pruned in steps", async () => {
  const repo = github.addRepo("acme/widget");
  await follow("acme/widget");
  await addFollowers("acme/widget", 10_500);
  resend.dailyQuota = 0;
  repo.release("v1.0.0");
  await scan();
  await db().$executeRaw`
    UPDATE "Delivery" SET status = 'sent', "dueAt" = NULL, "settledAt" = "createdAt"
    WHERE "destinationId" <> (SELECT id FROM "Destination" WHERE target = 'ada@example.com')`;

  advance(100 * DAY);
  expect((await scan()).jobs).toBe(2);
  expect(await db().delivery.findMany()).toMatchObject([{ status: "queued" }]);
  resend.dailyQuota = Infinity;
  advance(DAY);
  await scan();
  expect(told()).toEqual(["v1.0.0"]);
});
