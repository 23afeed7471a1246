import { expect, onTestFinished } from "vitest";
import { withDatabase } from "@/bin/database/connect";
import { inPackage } from "@/bin/paths.mjs";
import { createDatabase, createUnmigratedDatabase } from "./database";
import { spawnProduct, startProduct } from "./product";

/** The settings of a product on these stand-ins, which works only when a test calls its tick. */
export const settingsFor = (github: { url: string }, resend: { url: string }) => ({
  GITHUB_API_URL: github.url,
  GITHUB_TOKEN: "test-token",
  RESEND_BASE_URL: resend.url,
  RESEND_API_KEY: "re_test",
  SCHEDULER: "external",
});

/** Runs a command of the built launcher to its end. */
export async function shipbell(
  args: string[],
  settings = {},
  { program = inPackage("dist/shipbell.js"), ...options } = {},
) {
  const { exited, output } = await spawnProduct(settings, {
    command: [process.execPath, program, ...args],
    ...options,
  });
  return { code: await exited, output: output() };
}

/** What a command prints as it succeeds. */
export async function succeed(...call: Parameters<typeof shipbell>) {
  const { code, output } = await shipbell(...call);
  expect(code, output).toBe(0);
  return output;
}

/** The one line with which a command fails. */
export async function refusal(...call: Parameters<typeof shipbell>) {
  const { code, output } = await shipbell(...call);
  expect([code, output]).toEqual([1, expect.stringMatching(/^.+\n$/)]);
  return output;
}

/** Starts the product for the rest of the test. */
export async function serve(...call: Parameters<typeof startProduct>) {
  const product = await startProduct(...call);
  onTestFinished(product.stop);
  return product;
}

/** As `serve`, but quicker: on a migrated database of the test run's PostgreSQL, and with no timer. */
export async function serveOutside(settings = {}) {
  const { url, drop } = await createDatabase();
  onTestFinished(drop);
  return serve({ DATABASE_URL: url, SCHEDULER: "external", ...settings });
}

/** An empty database for the rest of the test. */
export async function newDatabase() {
  const { url, drop } = await createUnmigratedDatabase();
  onTestFinished(drop);
  const query = (sql: string, values?: unknown[]) =>
    withDatabase(url, async (client) => (await client.query(sql, values)).rows);

  /** Every row of every table. */
  async function contents() {
    const tables = await query("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1");
    const entries = [];
    for (const { tablename } of tables)
      entries.push([tablename, await query(`SELECT * FROM "${tablename}" each ORDER BY each::text`)]);
    return Object.fromEntries(entries);
  }
  return { url, query, contents };
}
