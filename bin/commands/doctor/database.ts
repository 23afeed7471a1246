import { ALL_SENDING, PAUSED_NOTICE } from "@/lib/delivery/all-sending";
import { readBacklog, readProviders, type Backlog } from "@/lib/monitoring/state";
import { MINUTE, msSince } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { secretFingerprint } from "@/lib/platform/secrets";
import { measureCapacity } from "@/lib/scanning/capacity";
import { sourceOf } from "@/lib/sources";
import { counted } from "@/lib/utils/figures";
import { withDatabase } from "../../database/connect";
import { hasEmbedded } from "../../database/embedded";
import { ANOTHER_SECRET, readFingerprint } from "../../database/installation";
import { readApplied, readMigrations } from "../../database/migrate";
import { inDataDir, keptSecret } from "../../launcher/data-dir";
import { withInstallation, withPrisma } from "../installation";
import { ok, problem, warning, type Check, type Finding } from "./finding";

/** What the database says of itself, or undefined where there is none yet. */
export async function readDatabase() {
  const isOutside = !!config().DATABASE_URL;
  if (!isOutside && !(await inDataDir(hasEmbedded))) return undefined;
  return withInstallation({ create: false }, async ({ url }) => {
    const basics = await withDatabase(url, async (client) => {
      const { rows } = await client.query<{ server_version: string }>("SHOW server_version");
      const applied = await readApplied(client);
      return {
        server: `${isOutside ? "" : "The embedded "}PostgreSQL ${parseFloat(rows[0]!.server_version)}`,
        pending: readMigrations().length - applied.length,
        fingerprint: applied.length > 0 ? await readFingerprint(client) : undefined,
      };
    });
    // The use cases need this version's tables.
    const [providers = [], backlog = [], capacity] = basics.pending
      ? []
      : await withPrisma(() =>
          Promise.all([readProviders(), readBacklog(), measureCapacity(sourceOf({ source: "github" }))]),
        );
    return { ...basics, providers, backlog, capacity };
  });
}

type State = NonNullable<Awaited<ReturnType<typeof readDatabase>>>;

export type Capacity = State["capacity"];

async function secretFindings({ fingerprint }: State) {
  const secret = config().AUTH_SECRET ?? (await keptSecret("AUTH_SECRET"));
  return !fingerprint || (secret && secretFingerprint(secret) === fingerprint)
    ? []
    : [problem(ANOTHER_SECRET)];
}

function pauseFindings({ id, pause }: State["providers"][number]) {
  if (!pause) return [];
  if (id === ALL_SENDING) return [problem(`${pause.reason} ${PAUSED_NOTICE}`)];
  return [warning(`${id} is paused until ${pause.until.toISOString()}: ${pause.reason}`)];
}

function backlogFinding(backlog: Backlog[]): Finding {
  const [oldest] = backlog
    .filter(({ due }) => due > 0)
    .sort((a, b) => Number(a.oldestDueAt) - Number(b.oldestDueAt));
  if (!oldest) return ok("No work is waiting.");
  const waited = msSince(oldest.oldestDueAt!);
  const text = `The oldest backlog is ${counted(oldest.due, oldest.work)}, due for ${counted(Math.floor(waited / MINUTE), "minute")}.`;
  // Under a scheduler, work waits for the next tick, and the hourly tidying has no tick of its own.
  const isLate = waited > 2 * config().SCAN_INTERVAL + 10 * MINUTE;
  return isLate ? warning(`${text} Check that Shipbell, a worker or your scheduler is running.`) : ok(text);
}

export const databaseCheck = (reading: ReturnType<typeof readDatabase>): Check => ({
  service: "Database",
  mend: "Check that PostgreSQL is up and that DATABASE_URL names Shipbell's database.",
  async run() {
    const state = await reading;
    if (!state) return [warning(`There is none in ${config().DATA_DIR} yet. The first start makes it.`)];
    return [
      ok(`${state.server} answers.`),
      ...(await secretFindings(state)),
      ...state.providers.flatMap(pauseFindings),
      state.pending
        ? warning(`It lacks ${counted(state.pending, "migration")}, which the next start or deploy applies.`)
        : backlogFinding(state.backlog),
    ];
  },
});
