import path from "node:path";
import { withDatabase } from "@/bin/database/connect";
import { inPackage } from "@/bin/paths.mjs";
import { spawnProduct, temporaryFolder } from "@/e2e/support/product";
import type { Rig } from "../rig";

const tagWhisperer = (rows: number) => `
  CREATE TABLE repositories AS SELECT id, 'old' AS owner, 'repo-' || id AS repo, 'v1.0.0' AS last_seen_tag FROM generate_series(1, ${rows / 10}) id;
  CREATE TABLE subscriptions AS SELECT id, 'old-' || id || '@example.com' AS email, 1 + id % ${rows / 10} AS repository_id, true AS confirmed,
    repeat(md5('c' || id), 2) AS confirm_token, repeat(md5('u' || id), 2) AS unsubscribe_token FROM generate_series(1, ${rows}) id`;

/** The commands, most of which are meant to grow with the data, in an order in which it can be done once. */
export async function bulkWorkOf(rig: Rig, workspaces: number) {
  async function newDatabase(name: string) {
    await rig.query(`CREATE DATABASE ${name}`);
    return rig.databaseUrl.replace("/postgres?", `/${name}?`);
  }
  const [empty, old] = [await newDatabase("restored"), await newDatabase("old")];
  await withDatabase(old, (client) => client.query(tagWhisperer(20 * workspaces)));
  const file = path.join(temporaryFolder(), "backup");

  const spawn = (args: string[], DATABASE_URL = rig.databaseUrl) =>
    spawnProduct(
      { ...rig.settings, DATABASE_URL },
      { command: [process.execPath, inPackage("dist/shipbell.js"), ...args] },
    );
  async function shipbell(args: string[], databaseUrl?: string) {
    const { exited, output } = await spawn(args, databaseUrl);
    if ((await exited) !== 0) throw new Error(`shipbell ${args[0]} failed:\n${output()}`);
  }
  return {
    "shipbell help": () => shipbell(["help"]),
    "shipbell login-link": () => shipbell(["login-link", "user-1@example.com"]),
    "shipbell worker, from start to stop": async () => {
      const { ready, child, exited, output } = await spawn(["worker"]);
      if (!(await ready)) throw new Error(`shipbell worker failed:\n${output()}`);
      child.kill();
      await exited;
    },
    "shipbell doctor": () => shipbell(["doctor"]),
    "shipbell backup": () => shipbell(["backup", file]),
    "shipbell restore": () => shipbell(["restore", file], empty),
    "shipbell resume, discarding what is queued": () => shipbell(["resume", "--discard-queued"], empty),
    "shipbell import, of 20 rows a workspace": () => shipbell(["import", "tag-whisperer", old]),
  };
}
