import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db, type Import } from "@/lib/platform/db";
import { listQuery, toPage } from "@/lib/platform/paging";
import { doneOf, failuresOf, requestOf } from "./import-state";

export const importView = z.object({
  id: z.int(),
  list: z.enum(["pasted", "file", "stars", "repositories"]),
  owner: z.string().nullable(),
  total: z.int().nullable().describe("Null until the whole list has been read."),
  done: z.int(),
  added: z.int(),
  changed: z.int().describe("Given the rule or the paused state that a file has for them."),
  already: z.int().describe("Followed before, and left as they were."),
  skipped: z.object({ archived: z.int(), forks: z.int() }).describe("Not in the total."),
  failures: z.array(z.object({ name: z.string(), reason: z.string() })),
  note: z.string().nullable().describe("Why it waits, or why it stopped."),
  waitsUntil: z.iso.datetime().nullable(),
  createdAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
});

export type ImportView = z.output<typeof importView>;

export function viewOfImport(row: Import): ImportView {
  const { id, total, added, changed, already, archived, forks, note } = row;
  const { from, file } = requestOf(row);
  return {
    id,
    list: from?.list ?? (file ? "file" : "pasted"),
    owner: from?.owner.name ?? null,
    total,
    done: doneOf(row),
    added,
    changed,
    already,
    skipped: { archived, forks },
    failures: failuresOf(row),
    note,
    waitsUntil: row.waitsUntil?.toISOString() ?? null,
    createdAt: row.createdAt.toISOString(),
    finishedAt: row.finishedAt?.toISOString() ?? null,
  };
}

/** Newest first. */
export async function listImports(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { limit, after } = validate(listQuery, input);
  const rows = await db().import.findMany({
    where: { workspaceId, id: { lt: after } },
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  return toPage(rows.map(viewOfImport), limit, ({ id }) => id);
}

export async function viewImport(actor: Actor, workspaceId: number, id: number) {
  await requireMember(actor, workspaceId);
  const row = await db().import.findFirst({ where: { id, workspaceId } });
  if (!row) throw new AppError("not_found");
  return viewOfImport(row);
}
