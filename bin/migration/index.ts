import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { SetupError } from "@/lib/platform/config";
import { migrate, MIGRATIONS, readMigrations } from "../database/migrate";
import { startScratch } from "../database/scratch";
import { inPackage } from "../paths.mjs";
import { difference } from "./difference";

/** `npm run migration -- NAME`: writes what the schema has and the migrations lack as the next migration. */
export async function writeMigration(name?: string) {
  const last = readMigrations().at(-1);
  name ??= last ? "" : "init";
  if (!/^[\w-]{1,100}$/.test(name)) {
    throw new SetupError(
      "Name the migration in letters, digits and underscores: npm run migration -- add_topics",
    );
  }
  const schema = await readFile(inPackage("prisma/schema.prisma"), "utf8");
  const { url, stop } = await startScratch();
  const sql = await migrate(url)
    .then(() => difference(url, schema))
    .finally(stop);
  if (!sql) return console.log("The migrations already match the schema.");

  const number = String(parseInt(last?.name ?? "0") + 1).padStart(4, "0");
  const file = path.join(MIGRATIONS, `${number}_${name}`, "migration.sql");
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, `${sql.trimEnd()}\n`);
  await writeFile(path.join(MIGRATIONS, "migration_lock.toml"), 'provider = "postgresql"\n');
  console.log(`Wrote ${path.relative(".", file)}`);
}
