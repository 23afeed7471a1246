import type pg from "pg";
import { SetupError } from "@/lib/platform/config";
import { secretFingerprint } from "@/lib/platform/secrets";
import { withDatabase } from "./connect";

export const ANOTHER_SECRET =
  "The database was set up with another AUTH_SECRET, which its links and encrypted data need. " +
  "Set AUTH_SECRET to that one; if it was generated, it is in the file auth-secret of the first DATA_DIR.";

/** The fingerprint of the secret that a migrated database is tied to. Undefined before its first start. */
export async function readFingerprint(client: pg.Client) {
  const { rows } = await client.query<{ secretFingerprint: string }>('SELECT * FROM "Installation"');
  return rows[0]?.secretFingerprint;
}

/** Ties a new database to AUTH_SECRET, and refuses one that is tied to another. */
export async function checkSecret(url: string) {
  const tiedTo = await withDatabase(url, async (client) => {
    const insert = 'INSERT INTO "Installation" ("secretFingerprint") VALUES ($1) ON CONFLICT DO NOTHING';
    await client.query(insert, [secretFingerprint()]);
    return readFingerprint(client);
  });
  if (tiedTo !== secretFingerprint()) throw new SetupError(ANOTHER_SECRET);
}
