import { SetupError } from "@/lib/platform/config";
import { secretFingerprint } from "@/lib/platform/secrets";
import { withDatabase } from "./connect";

/** Ties a new database to AUTH_SECRET, and refuses one that is tied to another. */
export async function checkSecret(url: string) {
  const { rows } = await withDatabase(url, async (client) => {
    const insert = 'INSERT INTO "Installation" ("secretFingerprint") VALUES ($1) ON CONFLICT DO NOTHING';
    await client.query(insert, [secretFingerprint()]);
    return client.query('SELECT 1 FROM "Installation" WHERE "secretFingerprint" = $1', [secretFingerprint()]);
  });
  if (rows.length > 0) return;
  throw new SetupError(
    "The database was set up with another AUTH_SECRET, which its links and encrypted data need. " +
      "Set AUTH_SECRET to that one; if it was generated, it is in the file auth-secret of the first DATA_DIR.",
  );
}
