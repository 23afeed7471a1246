import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { withDatabase } from "@/bin/database/connect";
import { migrate } from "@/bin/database/migrate";
import { startScratch } from "@/bin/database/scratch";
import { databaseUrl, TEMPLATE } from "./database";

/** Makes the one PostgreSQL and the one temporary folder of a test run. Workers inherit their addresses. */
export default async function setup() {
  const server = await startScratch();
  const folder = await mkdtemp(path.join(tmpdir(), "shipbell-test-"));
  Object.assign(process.env, { TEST_POSTGRES_URL: server.url, TEST_FOLDER: folder });
  const teardown = () => server.stop().then(() => rm(folder, { recursive: true, maxRetries: 10 }));
  try {
    await withDatabase(server.url, (client) => client.query(`CREATE DATABASE ${TEMPLATE}`));
    await migrate(databaseUrl(TEMPLATE));
  } catch (error) {
    await teardown();
    throw error;
  }
  return teardown;
}
