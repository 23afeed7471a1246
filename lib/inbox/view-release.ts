import { z } from "zod";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { renderNotes } from "@/lib/markdown";
import { HOUR } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { shareAnswer } from "@/lib/platform/share-answer";
import { fetchNotes, lacksNotes } from "@/lib/projects/fetch-notes";
import { asSeenWith, enrichmentsFor } from "@/lib/summaries/named-repository";
import { notesPlaceOf, summaryView, viewSummary } from "@/lib/summaries/view-summary";
import { inboxEntry, requireEntry } from "./entry";
import { readerOf, subscriptionsOf } from "./follows";

const MAX_NOTES_BYTES = 60_000;
const NOTES_FETCHES = { count: 120, per: HOUR };

export const inboxRelease = inboxEntry.extend({
  notes: z
    .object({ html: z.string().describe("Sanitised."), text: z.string(), truncated: z.boolean() })
    .nullable()
    .describe("Null while they have not been fetched."),
  summary: summaryView.nullable(),
  notesUrl: z.string().nullable().describe("For a package, its release in its repository."),
  compareUrl: z.string().nullable(),
  awaitsNotes: z.boolean().describe("Its repository is still being asked for notes."),
});

export type InboxRelease = z.infer<typeof inboxRelease>;

async function load(actor: Actor, workspaceId: number, id: number) {
  const reader = await readerOf(actor, workspaceId);
  const entry = await requireEntry(reader, id);
  const rules = await db().$queryRaw<{ repository: string }[]>`
    SELECT rule->>'repository' AS repository FROM ${subscriptionsOf(reader)}
      AND "projectId" = ${entry.projectId} AND rule->'repository' IS NOT NULL ORDER BY id LIMIT 1`;
  const named = rules.map(({ repository }) => repository);
  const release = await db().release.findUniqueOrThrow({
    where: { id },
    include: { project: true, enrichments: enrichmentsFor(...named) },
  });
  return { entry, release: asSeenWith(release, named[0]) };
}

/** It never waits for upstream. */
export async function viewRelease(
  actor: Actor,
  workspaceId: number,
  releaseId: number,
): Promise<InboxRelease> {
  const { entry, release } = await load(actor, workspaceId, releaseId);
  const {
    project,
    enrichments: [enrichment],
  } = release;
  const place = notesPlaceOf(enrichment) ?? {
    projectUrl: project.url,
    source: project.source,
    tag: release.tag,
  };
  return {
    ...entry,
    notes: lacksNotes(release, project)
      ? null
      : renderNotes(release.notes ?? "", { ...place, maxBytes: MAX_NOTES_BYTES }),
    summary: viewSummary(project, release, release.notes),
    notesUrl: enrichment?.notesUrl ?? null,
    compareUrl: enrichment?.compareUrl ?? null,
    awaitsNotes:
      enrichment?.state === "pending" && !enrichment.summaryKey && (enrichment.named || !!project.repository),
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
