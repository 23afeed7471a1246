import type { Actor } from "@/lib/accounts/actor";
import { stepOf } from "@/lib/following/imports/read-names";
import { queueImport } from "@/lib/following/imports/start-import";
import { planImport, type Upload } from "./plan-import";

/** Starts on what the preview of the same file shows. */
export async function importList(actor: Actor, workspaceId: number, upload: Upload) {
  const { format, fallbackId, add, change, unchanged, failures } = await planImport(
    actor,
    workspaceId,
    upload,
  );
  const names = [...add, ...change]
    .map(({ source, name, rule, paused, destinationId }) => ({ source, name, rule, paused, destinationId }))
    .map((named) => ({ named, step: stepOf(named) }))
    .sort((a, b) => a.step.localeCompare(b.step))
    .map(({ named }) => named);
  const request = { destinationId: fallbackId, rule: {}, file: format };
  return queueImport(actor, workspaceId, request, { names, failures, already: unchanged });
}
