import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/platform/db";
import { jobOf } from "./import-state";
import { viewImport } from "./view-imports";

/** Stops an import if it is under way, and forgets its report. What it has followed stays. */
export async function removeImport(actor: Actor, workspaceId: number, id: number) {
  await viewImport(actor, workspaceId, id);
  await db().$transaction([
    db().job.deleteMany({ where: jobOf(id) }),
    db().import.deleteMany({ where: { id } }),
  ]);
}
