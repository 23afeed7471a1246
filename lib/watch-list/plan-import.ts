import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { idSchema, validate } from "@/lib/errors/validate";
import { chooseDestination } from "@/lib/following/choose-destination";
import { UNSUBSCRIBED } from "@/lib/following/imports/import-names";
import type { Failure, Named } from "@/lib/following/imports/import-state";
import { storable } from "@/lib/following/read-pasted";
import { HOUR } from "@/lib/platform/clock";
import { db, type Subscription } from "@/lib/platform/db";
import { inTurn } from "@/lib/platform/in-turn";
import type { Rule } from "@/lib/rules/schema";
import { destinationsByLabel } from "./labels";
import { readFile } from "./read-file";

const READS = { count: 120, per: HOUR };

export const fileQuery = z.object({
  destinationId: idSchema
    .optional()
    .describe(
      "For projects with no known destination. Default: your own address if the workspace has it, else its inbox.",
    ),
});

export interface Upload {
  query: unknown;
  /** Called only once the actor has been checked. */
  read(): Promise<Uint8Array>;
}

export type Planned = Required<Named> & { to: string };

type Existing = Pick<Subscription, "destinationId" | "status" | "endedAt"> & {
  rule: Rule;
  source: string;
  key: string;
};

const placeOf = (destinationId: number, source: string, key: string) => `${destinationId} ${source}:${key}`;

async function loadExisting(workspaceId: number) {
  const rows = await db().$queryRaw<Existing[]>`
    SELECT "destinationId", status::text, "endedAt", rule, source, key
    FROM "Subscription" JOIN "Project" project ON project.id = "projectId"
    WHERE "destinationId" IN (SELECT id FROM "Destination" WHERE "workspaceId" = ${workspaceId})`;
  return new Map(rows.map((row) => [placeOf(row.destinationId, row.source, row.key), row]));
}

async function planOf(workspaceId: number, fallback: { id: number }, upload: Upload) {
  const { format, entries } = await readFile(await upload.read());
  const [destinations, existing] = await Promise.all([
    destinationsByLabel(workspaceId),
    loadExisting(workspaceId),
  ]);
  const labels = new Map([...destinations].map(([label, { id }]) => [id, label]));

  const plan = {
    format,
    fallbackId: fallback.id,
    add: [] as Planned[],
    change: [] as (Planned & { before: { rule: Rule; paused: boolean } })[],
    unchanged: 0,
    failures: [] as Failure[],
    unknownDestinations: new Set<string>(),
    unplaced: 0,
  };
  const listed = new Set<string>();
  for (const { text, project, to, line, paused = false, ...entry } of entries) {
    const shown = project?.source.withoutSecret?.(project.name) ?? text;
    const fail = (reason: string) =>
      plan.failures.push({ name: storable(shown), reason: line ? `Line ${line}: ${reason}` : reason });
    if (!project) {
      fail("Not a project's name or link.");
      continue;
    }
    const named = destinations.get(to ?? "");
    const destinationId = named?.verifiedAt ? named.id : fallback.id;
    if (!named?.verifiedAt) {
      plan.unplaced++;
      if (to) plan.unknownDestinations.add(to);
    }

    const { source, name } = project;
    const rule = { ...project.rule, ...entry.rule };
    const planned = { source: source.id, name, rule, paused, destinationId, to: labels.get(destinationId)! };
    const place = placeOf(destinationId, source.id, source.keyOf(name));
    const old = existing.get(place);
    if (listed.has(place)) fail("Listed before for the same destination.");
    else if (old?.status === "active" || old?.status === "paused") {
      const before = { rule: old.rule, paused: old.status === "paused" };
      // OPML has no rules to give.
      if (format === "opml" || isDeepStrictEqual(before, { rule, paused })) plan.unchanged++;
      else plan.change.push({ ...planned, before });
    } else if (old?.endedAt) fail(UNSUBSCRIBED);
    else plan.add.push(planned);
    listed.add(place);
  }
  return plan;
}

/** What a file would do to a workspace. It asks nothing of upstream, and changes nothing. */
export async function planImport(actor: Actor, workspaceId: number, upload: Upload) {
  const member = await requireMember(actor, workspaceId);
  const fallback = await chooseDestination(member, validate(fileQuery, upload.query).destinationId);
  await throttleActor(actor, "read-list", READS);
  return inTurn(`user ${member.userId}`, () => planOf(workspaceId, fallback, upload));
}
