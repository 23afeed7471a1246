import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { required } from "@/lib/platform/config";
import { withDatabase } from "../database/connect";
import { inPackage } from "../paths.mjs";

export const DEMO_EMAIL = "demo@example.com";

/** Fills the dashboard in the first run. That takes a process of its own, as it moves the clock. */
export async function fillOnce() {
  const { rowCount } = await withDatabase(required("DATABASE_URL"), (client) =>
    client.query('SELECT FROM "User" LIMIT 1'),
  );
  if (rowCount) return;
  await promisify(execFile)(process.execPath, ["--import", "tsx", "bin/demo/fill.ts"], {
    cwd: inPackage("."),
  });
}
