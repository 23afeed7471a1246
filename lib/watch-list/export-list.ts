import { dump } from "js-yaml";
import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { typedName } from "@/lib/projects/project-name";
import type { Rule } from "@/lib/rules/schema";
import { destinationsByLabel } from "./labels";

const EXPORTS = { count: 60, per: HOUR };

const HEADING = "# Shipbell watch list: each destination, and the projects that it follows.\n";
const FEED_WARNING =
  "# Feeds are listed by their whole address. Keep this file private if one holds a token.\n";

const STYLE = { lineWidth: -1, noRefs: true, quotingType: '"' } as const;

/** Not by locale, so that every machine writes the same file. */
const byFirst = ([a]: [string, unknown], [b]: [string, unknown]) => (a < b ? -1 : Number(a > b));

type Row = { destinationId: number; source: string; name: string; rule: Rule; paused: boolean };

function entryOf(row: Row) {
  const fields = {
    ...Object.fromEntries(Object.entries(row.rule).sort(byFirst)),
    ...(row.paused && { paused: true }),
  };
  return Object.keys(fields).length ? { name: typedName(row), ...fields } : typedName(row);
}

/** What a workspace follows, as the text of a YAML file. */
export async function exportList(actor: Actor, workspaceId: number) {
  await requireMember(actor, workspaceId);
  await throttleActor(actor, "export-list", EXPORTS);
  const destinations = [...(await destinationsByLabel(workspaceId))].sort(byFirst);
  const rows = await db().$queryRaw<Row[]>`
    SELECT "destinationId", source, name, rule, status = 'paused' AS paused
    FROM "Subscription" JOIN "Project" project ON project.id = "projectId"
    WHERE "destinationId" = ANY(${destinations.map(([, { id }]) => id)}::int[]) AND status IN ('active', 'paused')
    ORDER BY source, key COLLATE "C"`;
  const lists = destinations
    .map(([label, { id }]) => [label, rows.filter((row) => row.destinationId === id).map(entryOf)] as const)
    .filter(([, entries]) => entries.length);
  const warning = rows.some(({ source }) => source === "feed") ? FEED_WARNING : "";
  const texts = lists.map(([label, entries]) => dump({ [label]: entries }, STYLE));
  return HEADING + warning + texts.join("");
}
