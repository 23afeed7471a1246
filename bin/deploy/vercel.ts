import { messageOf } from "@/lib/errors";
import { config, required, SetupError } from "@/lib/platform/config";
import { findSchedule, registerSchedule, tickUrl } from "@/lib/platform/qstash";
import { withDatabase } from "../database/connect";
import { checkSecret } from "../database/installation";
import { migrate } from "../database/migrate";
import { checkProductionSettings, isProduction } from "./settings";

function blameQStash(error: unknown): never {
  throw new SetupError(
    `QStash would not take the schedule for ${tickUrl()} (${messageOf(error)}). ` +
      "Check QSTASH_URL, QSTASH_TOKEN and BASE_URL.",
  );
}

async function isInUse(url: string) {
  const query = `SELECT 1 WHERE to_regclass('"Installation"') IS NOT NULL`;
  return (await withDatabase(url, (client) => client.query(query))).rows.length > 0;
}

/** Vercel's build step. A function has no start of its own, so this does what the launcher does elsewhere. */
export async function deployToVercel(build: () => Promise<void>) {
  if (!isProduction()) {
    await build();
    return console.log("This is not a production deployment, so no database or schedule was changed.");
  }

  // The last deployment serves on if this one fails, so what can be found out comes before any change.
  checkProductionSettings();
  const url = required("DATABASE_URL");
  const usesQStash = config().SCHEDULER === "qstash";
  const wasInUse = await isInUse(url);
  if (usesQStash) await findSchedule().catch(blameQStash);
  await build();
  if (wasInUse) await checkSecret(url);

  await migrate(url);
  await checkSecret(url);
  await registerSchedule().catch(blameQStash);
  console.log(
    `The database is migrated. ${usesQStash ? "QStash calls" : "Your scheduler must call"} ${tickUrl()}.`,
  );
}
