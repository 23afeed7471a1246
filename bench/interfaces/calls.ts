// Makes the API's writes as call-table.ts lists them. Each round has a workspace of its own, which it uses up.
import assert from "node:assert";
import { operations } from "@/lib/api/operations";
import { callTable, PREFIXES } from "./call-table";
import { receiving, type Features } from "./feature";
import { PROJECTS_EACH } from "./fill";
import type { Site } from "./site";

export const CALL_ROUNDS = 5;

export interface Call {
  /** SQL that makes what it needs. */
  needs?: string;
  /** In the path. Any other is the workspace's first row of its kind, whose id is the workspace's. */
  ids?: Record<string, unknown>;
  /** Beyond the example in its schema. */
  body?: object;
  file?: string;
  query?: string;
  /** In place of the owner's cookie. */
  as?: Record<string, string>;
  /** Fields of the reply, the mails that must arrive, and an SQL condition. Each shows that it did its work. */
  gives?: object;
  mails?: number;
  leaves?: string;
  /** The name under which later calls find its reply. */
  keeps?: string;
}

async function startRound(site: Site, round: number) {
  const [w, colleague] = [70 + round, 80 + round];
  const project = (w - 1) * PROJECTS_EACH + 1;
  const [owner, operator] = [await site.as(w), await site.as(1)];
  const [slackId, inboxId] = await site
    .sql(`SELECT id FROM "Destination" WHERE "workspaceId" = ${w} AND NOT own ORDER BY id`)
    .then((rows) => rows.map(({ id }) => id as number));
  const [{ id: deliveryId }] = await site.sql(
    `SELECT MIN(id) AS id FROM "Delivery" WHERE "destinationId" = ${w} AND kind = 'event'`,
  );
  const { repo } = site.addUpstream(project);
  site.rig.github.addUser(`user-${w}`, [repo]);
  (await site.addTeam(w)).addChannel("news");
  return {
    ...{ w, colleague, project, slackId, inboxId, deliveryId, repo, owner, operator },
    ...{ workspaces: site.workspaces, byKey: site.byKey.headers, asColleague: await site.as(colleague) },
    hooks: ["webhook", "webhook", "telegram"].map((channel) => site.hooks.addRoom(channel).fields),
    kept: {} as Record<string, Record<string, unknown>>,
  };
}

export type Round = Awaited<ReturnType<typeof startRound>>;

async function make(site: Site, name: string, round: Round) {
  const { ids, body, file, query = "", as = round.owner, gives = {}, keeps } = callTable(round)[name]!;
  const [method, short] = name.split(/[ ,]/) as [string, string];
  const path = short.replace(/^[A-Z]/, (letter) => PREFIXES[letter]!);
  const operation = operations.find((each) => each.method === method.toLowerCase() && each.path === path)!;
  const fields = { ...(operation.body?.meta()?.example as object), ...body };
  const url = path.replace(/\{(\w+)\}/g, (_, id: string) => String(ids?.[id] ?? round.w)) + query;
  const reply = JSON.parse(
    await site.ask(url, { method, headers: as, body: file ?? JSON.stringify(fields) }),
  );
  assert.deepEqual(reply, { ...reply, ...gives });
  if (keeps) round.kept[keeps] = reply;
}

export async function callsOf(site: Site): Promise<Features> {
  const rounds: Round[] = [];
  for (let n = 1; n <= CALL_ROUNDS + 1; n++) rounds[n] = await startRound(site, n);
  const features: Features = {};
  for (const name of Object.keys(callTable(rounds[1]!))) {
    const call = (n: number) => callTable(rounds[n]!)[name]!;
    features[name] = {
      needs: (n) => site.sql(call(n).needs ?? ""),
      run: (n) =>
        receiving(site, site.rig.resend.mails, call(n).mails ?? 0, () => make(site, name, rounds[n]!)),
      leaves: (n) => call(n).leaves,
    };
  }
  return features;
}
