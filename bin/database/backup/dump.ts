import { to as copyTo } from "pg-copy-streams";
import { now } from "@/lib/platform/clock";
import { SetupError } from "@/lib/platform/config";
import { secretFingerprint } from "@/lib/platform/secrets";
import { withDatabase } from "../connect";
import { readFingerprint } from "../installation";
import { checksum, readApplied } from "../migrate";
import { COPY_SETTINGS, copyTarget, listTables, namesOf, readSequences } from "./catalogue";
import { writeBackup, type Header } from "./file";

/** Writes a database to a new file, as it is at one moment. Nothing that uses the database has to wait. */
export function dump(url: string, file: string, generated: Header["secrets"]) {
  return withDatabase(url, async (client) => {
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${COPY_SETTINGS}`);
    const applied = await readApplied(client);
    const fingerprint = applied.length > 0 && (await readFingerprint(client));
    if (!fingerprint)
      throw new SetupError(
        "Shipbell has never run on this database. Set DATABASE_URL to the one that it uses.",
      );
    const tables = await listTables(client);
    // A migration that rewrote a table meanwhile would make it look empty.
    await client.query(`LOCK TABLE ${namesOf(tables)} IN ACCESS SHARE MODE`);

    // DATA_DIR can hold a secret that this database never used.
    const fits = generated.AUTH_SECRET && secretFingerprint(generated.AUTH_SECRET) === fingerprint;
    const header: Header = {
      takenAt: now().toISOString(),
      migrations: applied.map((migration) => ({ name: migration.name, checksum: checksum(migration) })),
      secretFingerprint: fingerprint,
      secrets: { ...generated, AUTH_SECRET: fits ? generated.AUTH_SECRET : undefined },
      sequences: await readSequences(client),
      tables,
    };
    const copies: { rowCount: number }[] = [];
    await writeBackup(file, header, (table) => {
      const copy = client.query(copyTo(`COPY ${copyTarget(table)} TO STDOUT`));
      copies.push(copy);
      return copy;
    });
    await client.query("COMMIT");
    return { header, rows: copies.reduce((sum, { rowCount }) => sum + rowCount, 0) };
  });
}
