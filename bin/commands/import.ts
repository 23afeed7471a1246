import { importSubscriptions } from "@/lib/takeover/import-subscriptions";
import { settings, SetupError } from "@/lib/platform/config";
import { readTagWhisperer } from "@/lib/takeover/tag-whisperer";
import { counted } from "@/lib/utils/figures";
import { withDatabase } from "../database/connect";
import { prepareInstallation } from "../launcher/lifecycle";
import { explainAs, withInstallation, withPrisma } from "./installation";

const NAMED = "Tag Whisperer's URL";

function report(counts: Awaited<ReturnType<typeof importSubscriptions>>, skipped: number) {
  const { rows, deleted, subscriptions, active, pending, unsubscribed, projects } = counts;
  const table = {
    "confirmed, and active from now": active,
    "unconfirmed, whose links work for 7 days": pending,
    "here already": subscriptions - active - pending - unsubscribed,
    "unsubscribed here, and left so": unsubscribed,
    "deleted, moved or lapsed here, and left so": deleted,
    "folded into another spelling of the same subscription": rows - deleted - subscriptions,
    skipped,
  };
  console.log(`Read ${counted(rows + skipped, "subscription")}:`);
  for (const [label, count] of Object.entries(table))
    console.log(`${count.toLocaleString("en").padStart(11)}  ${label}`);
  console.log(`Added ${counted(projects, "project")}. Nobody was mailed.`);
}

export async function importFrom(system: string, url: string) {
  if (system !== "tag-whisperer") throw new SetupError("Usage: shipbell import tag-whisperer URL");
  const [issue] = settings.shape.DATABASE_URL.safeParse(url).error?.issues ?? [];
  if (issue) throw new SetupError(`${NAMED} ${issue.message}.`);

  let skipped = 0;
  function onSkip(id: number, reason: string) {
    skipped++;
    console.log(`Skipped subscription ${id}: ${reason}.`);
  }
  const counts = await withDatabase(
    url,
    async (client) => {
      const pages = await readTagWhisperer(client, onSkip).catch(
        explainAs(
          "Tag Whisperer's tables cannot be read",
          "Give the DATABASE_URL that Tag Whisperer runs with.",
        ),
      );
      return withInstallation({ create: true }, async () => {
        await prepareInstallation();
        return withPrisma(() => importSubscriptions(system, pages));
      });
    },
    NAMED,
  ).catch(explainAs("Nothing was imported", "Check that both databases are up, and import again."));
  report(counts, skipped);
}
