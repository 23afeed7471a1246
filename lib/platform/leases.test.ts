import { expect, test } from "vitest";
import { advance, useWorld } from "@/e2e/support/world";
import { ago, MINUTE, now, SECOND } from "./clock";
import { db } from "./db";
import { claim } from "./leases";

useWorld();

const addJobs = (count) =>
  db().job.createMany({
    data: Array.from({ length: count }, (_, n) => ({ kind: "test", key: String(n), dueAt: ago(n * SECOND) })),
  });
const take = (limit) => claim("Job", { dueBy: now(), limit });

test("competing workers never get the same row", async () => {
  await addJobs(200);
  const taken = (await Promise.all(Array.from({ length: 30 }, () => take(10)))).flat();
  expect(new Set(taken.map(({ id }) => id)).size).toBe(200);
  expect(taken).toHaveLength(200);
});

test("the longest-waiting row goes first", async () => {
  await addJobs(5);
  expect(await take(1)).toMatchObject([{ key: "4" }]);
});

test("a dead worker's row is taken up within a minute, under a new token", async () => {
  await addJobs(1);
  const [first] = await take(1);
  expect(await take(1)).toEqual([]);
  advance(MINUTE);
  const [second] = await take(1);
  expect(second.id).toBe(first.id);
  expect(second.leaseToken).not.toBe(first.leaseToken);
});
