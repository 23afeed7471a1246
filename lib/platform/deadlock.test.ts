import { expect, test, vi } from "vitest";
import { DELETE } from "@/app/api/v1/topics/[topicId]/route";
import { withDatabase } from "@/bin/database/connect";
import { signedInBy } from "@/e2e/support/members";
import { ada, jobs, outcomesOf, topicId, useTopic, write } from "@/e2e/support/posts";
import { call } from "@/e2e/support/routes";
import { send, useWorld } from "@/e2e/support/world";
import { required } from "./config";
import { db } from "./db";

// Work happens only when a test asks for it.
vi.mock("@/lib/scheduling/start-work");

useWorld();
useTopic();

/** Holds one table's rows until the work waits for them, and then asks for another's, which the work holds. */
const crossed = (held, wanted, work) =>
  withDatabase(required("DATABASE_URL"), async (other) => {
    // The longer wait makes the work the one that is undone.
    await other.query(`BEGIN; SET LOCAL deadlock_timeout = '10s'; SELECT FROM "${held}" FOR UPDATE`);
    const working = work();
    const waiting =
      "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))";
    await vi.waitUntil(async () => (await other.query(waiting)).rowCount, { timeout: 20_000 });
    await other.query(`SELECT FROM "${wanted}" FOR UPDATE`).finally(() => other.query("ROLLBACK"));
    return working;
  });

test("a topic is deleted, though its post's batch is being settled", async () => {
  await write();
  await jobs();
  const { name } = await db().topic.findUniqueOrThrow({ where: { id: topicId } });
  const headers = signedInBy(ada.cookie);
  const remove = () =>
    call(DELETE, { method: "DELETE", params: { topicId: `${topicId}` }, body: { confirm: name }, headers });
  expect((await crossed("Delivery", "Post", remove)).status).toBe(200);
  expect(await db().post.count()).toBe(0);
});

test("a batch is settled, though a deletion crosses it", async () => {
  const ids = await write();
  await jobs();
  expect(await crossed("Post", "Delivery", send)).toMatchObject({ sent: 3 });
  expect(await outcomesOf(ids)).toEqual({ sent: 3 });
});
