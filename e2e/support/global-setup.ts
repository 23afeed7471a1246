import { withDatabase } from "@/bin/database/connect";
import { migrate } from "@/bin/database/migrate";
import { startScratch } from "@/bin/database/scratch";
import { databaseUrl, TEMPLATE } from "./database";

/** Starts the one PostgreSQL of a test run. Workers inherit its address. */
export default async function setup() {
  const server = await startScratch();
  process.env.TEST_POSTGRES_URL = server.url;
  try {
    await withDatabase(server.url, (client) => client.query(`CREATE DATABASE ${TEMPLATE}`));
    await migrate(databaseUrl(TEMPLATE));
  } catch (error) {
    await server.stop();
    throw error;
  }
  return server.stop;
}
