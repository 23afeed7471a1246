import { expect, test, vi } from "vitest";
import { check, watched } from "@/e2e/support/advisories";
import { suppress } from "@/e2e/support/destinations";
import { createMember } from "@/e2e/support/members";
import { call } from "@/e2e/support/routes";
import {
  advance,
  follow,
  github,
  npm,
  operator,
  osv,
  resend,
  scan,
  send,
  told,
  useWorld,
} from "@/e2e/support/world";
import { operatorCalls } from "@/lib/api/v1/operator";
import { pauseSending } from "@/lib/delivery/pause-sending";
import { DAY, fromNow, HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { pauseProvider } from "@/lib/platform/providers";
import { checkNow } from "./check-now";
import { liftSuppression, listSuppressions } from "./suppressions";
import { tryNow } from "./try-now";
import { viewDeliveryCounts } from "./view-delivery-counts";
import { statusView, viewStatus } from "./view-status";

useWorld();

test("every call is missing to a user, and open to API_KEY", async () => {
  const { cookie } = await createMember();
  const { id: addressId } = await suppress("gone@example.com");
  for (const { handler, method, body, reply, path } of Object.values(operatorCalls)) {
    const given = path.endsWith("resume") ? { provider: "resend" } : {};
    const request = { method: method.toUpperCase(), params: { addressId }, body: body && given };
    const asUser = await call(handler, { ...request, headers: { cookie: `${cookie.name}=${cookie.value}` } });
    expect(asUser.status, path).toBe(404);
    expect(reply.safeParse((await call(handler, request)).body).error, path).toBeUndefined();
  }
});

test("deliveries are counted by the hour, and the counts are pruned", async () => {
  const repo = github.addRepo("acme/widget");
  await follow("acme/widget");
  advance(2 * HOUR);
  resend.rejects = ["ada@example.com"];
  repo.release("v1.0.0");
  await scan();
  const { points } = await viewDeliveryCounts(operator, {});
  expect(points.filter(({ sent, failed }) => sent || failed)).toMatchObject([
    { sent: 1, failed: 0 },
    { sent: 0, failed: 1 },
  ]);
  advance(91 * DAY);
  await scan();
  expect(await db().deliveryCount.count()).toBe(0);
});

test("pauses show with their cause, and all but GitHub's can be ended", async () => {
  const repo = github.addRepo("acme/widget");
  await follow("acme/widget");
  await pauseSending("Restored.");
  repo.release("v1.0.0");
  await scan();
  for (const id of ["resend", "github:rest"])
    await pauseProvider(id, { reason: "Slow down.", until: fromNow(HOUR) });

  const status = statusView.parse(await viewStatus(operator));
  expect(status.backlog).toContainEqual(expect.objectContaining({ work: "send", due: 1 }));
  expect(status.pauses).toMatchObject([
    { provider: "github:rest", canTryNow: false },
    { provider: "resend", reason: "Slow down.", canTryNow: true },
    { provider: "sending", until: null, canTryNow: true },
  ]);
  await expect(tryNow(operator, { provider: "github:rest" })).rejects.toMatchObject({
    code: "invalid_input",
  });
  for (const provider of ["resend", "sending"]) await tryNow(operator, { provider });
  await send();
  expect(told()).toEqual(["v1.0.0"]);
});

test("an outage of OSV shows until it is over", async () => {
  osv.fail(503);
  await watched(["widget@1.0.0"]);
  expect((await viewStatus(operator)).advisories).toEqual({
    failing: 1,
    reason: "OSV answered with an error (503).",
  });
  await check();
  expect((await viewStatus(operator)).advisories).toEqual({ failing: 0, reason: null });
});

test("one project can be checked now", async () => {
  const repo = github.addRepo("acme/widget");
  await follow("acme/widget");
  await scan();
  repo.release("v1.0.0");
  await expect(checkNow(operator, { project: "acme/other" })).rejects.toMatchObject({
    code: "invalid_input",
  });
  expect(await checkNow(operator, { project: "Acme/Widget" })).toEqual({ projects: 1 });
  await vi.waitFor(() => expect(told()).toEqual(["v1.0.0"]), 15_000);
});

test("a failing package can be checked from its row", async () => {
  npm.addPackage("widget").publish("1.0.0");
  await follow("npm:widget");
  await db().project.updateMany({ data: { health: "failing" } });
  const [{ projectId }] = (await viewStatus(operator)).failingProjects;
  expect(await checkNow(operator, { projectId })).toEqual({ projects: 1 });
  await vi.waitUntil(() => db().project.count({ where: { health: "ok" } }), 15_000);
});

test("suppressed addresses are paged, searched and lifted", async () => {
  for (const name of ["one", "two", "three"]) await suppress(`${name}@example.com`);
  const first = await listSuppressions(operator, { q: "T", limit: 1 });
  const second = await listSuppressions(operator, { q: "T", after: first.next });
  expect([...first.items, ...second.items].map(({ email }) => email)).toEqual([
    "three@example.com",
    "two@example.com",
  ]);
  await liftSuppression(operator, first.items[0]!.addressId);
  expect((await listSuppressions(operator, {})).items).toHaveLength(2);
});
