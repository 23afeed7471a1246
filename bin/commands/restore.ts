import fs from "node:fs";
import { config, SetupError } from "@/lib/platform/config";
import { secretFingerprint } from "@/lib/platform/secrets";
import { readWaiting } from "@/lib/recovery/read-waiting";
import { counted } from "@/lib/utils/figures";
import { verifyBackup, type Header } from "../database/backup/file";
import { load, migrationsOf } from "../database/backup/load";
import { inspectTarget } from "../database/backup/target";
import { inDataDir, keepSecret, keptSecret, secretFile, type SecretName } from "../launcher/data-dir";
import { explainAs, withInstallation, withPrisma } from "./installation";
import { describeWaiting } from "./resume";

async function checkAuthSecret(file: string, header: Header) {
  const { AUTH_SECRET: given } = config();
  const held = header.secrets.AUTH_SECRET;
  const secret = given ?? held ?? (await keptSecret("AUTH_SECRET"));
  if (secret && secretFingerprint(secret) === header.secretFingerprint) return;
  throw new SetupError(
    `${file} was made with ${given ? "another" : "an"} AUTH_SECRET, which its links and encrypted data need. ` +
      (held ? "Unset AUTH_SECRET, as the backup holds its own." : "Set AUTH_SECRET to that one."),
  );
}

/** The backup's secrets that neither the environment gives nor DATA_DIR has already. */
async function secretsToWrite({ secrets }: Header) {
  const lacking = new Map<SecretName, string>();
  for (const [name, secret] of Object.entries(secrets) as [SecretName, string][])
    if (!config()[name] && (await keptSecret(name)) !== secret) lacking.set(name, secret);
  return lacking;
}

/** A secret that was there is kept under another name, since nothing could bring it back. */
async function writeSecrets(secrets: Map<SecretName, string>) {
  for (const [name, secret] of secrets) {
    const file = secretFile(name);
    if (fs.existsSync(file)) await inDataDir(() => fs.renameSync(file, `${file}.replaced-${Date.now()}`));
    await keepSecret(name, secret);
  }
}

async function checkTarget(
  { url, joined }: { url: string; joined: boolean },
  header: Header,
  replacesSecret: boolean,
) {
  const { fingerprint, inUse } = await inspectTarget(url);
  if (fingerprint && fingerprint !== header.secretFingerprint && (joined || inUse)) {
    throw new SetupError(
      "Shipbell is running on this database with another secret than the backup's. Stop it, and restore again.",
    );
  }
  const kept = replacesSecret && (await keptSecret("AUTH_SECRET"));
  if (kept && secretFingerprint(kept) !== fingerprint) {
    throw new SetupError(
      `${secretFile("AUTH_SECRET")} belongs to another installation, which needs it. Set DATA_DIR to a new folder.`,
    );
  }
}

export async function restore(file: string) {
  // What can be refused without the database comes first, so that no embedded one is made for nothing.
  const header = await verifyBackup(file);
  migrationsOf(file, header);
  await checkAuthSecret(file, header);
  const secrets = await secretsToWrite(header);

  await withInstallation({ create: true }, async (database) => {
    await checkTarget(database, header, secrets.has("AUTH_SECRET"));
    // Before the commit: secrets without rows can be restored again, and rows without secrets could not.
    const { rows, leftOut } = await load(database.url, file, header, () => writeSecrets(secrets));

    console.log(`Restored ${counted(rows, "row")} from the backup of ${header.takenAt}.`);
    if (leftOut.length > 0) console.log(`Left out tables that are not Shipbell's: ${leftOut.join(", ")}.`);
    for (const name of secrets.keys())
      console.log(`Wrote ${name} to ${secretFile(name)}, for the next start.`);
    console.log(`Sending is paused. ${describeWaiting(await withPrisma(readWaiting))}`);
    console.log("If the old installation sent nothing after the backup, run `shipbell resume`.");
    console.log("If it did, run `shipbell resume --discard-queued`, so that nobody is told twice.");
  }).catch(explainAs("The restore failed", "Check that the database is up and has room, and restore again."));
}
