import { resumeSending } from "@/lib/delivery/pause-sending";
import { discardQueued } from "@/lib/recovery/discard-queued";
import { readWaiting } from "@/lib/recovery/read-waiting";
import { counted } from "@/lib/utils/figures";
import { withDatabase } from "../database/connect";
import { checkMigrated } from "../database/migrate";
import { explainAs, withInstallation, withPrisma } from "./installation";

export function describeWaiting({ asked, alerts, oldestAt }: Awaited<ReturnType<typeof readWaiting>>) {
  if (!oldestAt) return "Nothing is waiting.";
  const kinds = `${counted(alerts, "alert")} and ${counted(asked, "confirmation or sample", "confirmations or samples")}`;
  return `Waiting: ${kinds}, the oldest since ${oldestAt.toISOString()}.`;
}

async function liftPause(discard: boolean) {
  const waiting = await readWaiting();
  if (!waiting.pausedAt) return console.log("Sending is not paused, so nothing was changed.");
  console.log(describeWaiting(waiting));
  if (discard) {
    const { discarded, projects } = await discardQueued(waiting.pausedAt);
    console.log(
      `Discarded ${counted(discarded, "delivery", "deliveries")}. ` +
        `Of ${counted(projects, "followed project")}, only what is released from now on will be told.`,
    );
  }
  await resumeSending();
  console.log("Sending is resumed.");
}

export const resume = (discard: boolean) =>
  withInstallation({ create: false }, async ({ url }) => {
    await withDatabase(url, checkMigrated);
    await withPrisma(() => liftPause(discard));
  }).catch(explainAs("Sending was not resumed", "Check that the database is up, and try again."));
