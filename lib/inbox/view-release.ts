import { z } from "zod";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { renderNotes } from "@/lib/markdown";
import { HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { shareAnswer } from "@/lib/platform/share-answer";
import { fetchNotes, lacksNotes } from "@/lib/projects/fetch-notes";
import { inboxEntry, requireEntry } from "./entry";
import { readerOf } from "./follows";

const MAX_NOTES_BYTES = 60_000;
const NOTES_FETCHES = { count: 120, per: HOUR };

export const inboxRelease = inboxEntry.extend({
  notes: z
    .object({ html: z.string().describe("Sanitised."), text: z.string(), truncated: z.boolean() })
    .nullable()
    .describe("Null while they have not been fetched."),
});

export type InboxRelease = z.infer<typeof inboxRelease>;

async function load(actor: Actor, workspaceId: number, id: number) {
  const entry = await requireEntry(await readerOf(actor, workspaceId), id);
  return {
    entry,
    release: await db().release.findUniqueOrThrow({ where: { id }, include: { project: true } }),
  };
}

/** It never waits for upstream. */
export async function viewRelease(
  actor: Actor,
  workspaceId: number,
  releaseId: number,
): Promise<InboxRelease> {
  const { entry, release } = await load(actor, workspaceId, releaseId);
  const options = { projectUrl: release.project.url, tag: release.tag, maxBytes: MAX_NOTES_BYTES };
  return {
    ...entry,
    notes: lacksNotes(release, release.project) ? null : renderNotes(release.notes ?? "", options),
  };
}

export async function requestNotes(actor: Actor, workspaceId: number, releaseId: number) {
  const { release } = await load(actor, workspaceId, releaseId);
  if (lacksNotes(release, release.project)) {
    await throttleActor(actor, "notes", NOTES_FETCHES);
    await shareAnswer(`notes:${releaseId}`, () => fetchNotes(actor, release.project, release));
  }
  return viewRelease(actor, workspaceId, releaseId);
}
