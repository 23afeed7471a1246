import { z } from "zod";
import { summaryLabel, worthShowing } from "@/emails/wording";
import { renderNotes } from "@/lib/markdown";
import { db, type Enrichment, type Project, type Release } from "@/lib/platform/db";
import { enrichmentsFor } from "./named-repository";

const MAX_BYTES = 8_000;

export const summaryView = z.object({
  html: z.string().describe("Sanitised."),
  byModel: z.boolean().describe("Otherwise it is an excerpt."),
  label: z.string().describe("Says so to the reader."),
});

export type SummaryView = z.infer<typeof summaryView>;

export const summaryOf = (enrichment?: Enrichment) =>
  enrichment?.summary ? { text: enrichment.summary, byModel: enrichment.byModel } : null;

/** Where a package's notes were published, which is what their links resolve against. */
export const notesPlaceOf = (enrichment?: Enrichment) =>
  enrichment?.repositoryUrl && enrichment.tag
    ? {
        projectUrl: enrichment.repositoryUrl,
        tag: enrichment.tag,
        source: enrichment.repository.split(":")[0],
      }
    : undefined;

/** That place, or else the project's own page. */
export const linkBaseOf = ({ url, source }: Project, tag: string, enrichment?: Enrichment) =>
  notesPlaceOf(enrichment) ?? { projectUrl: url, source, tag };

type Enriched = Release & { enrichments: Enrichment[] };

/** Null too for an excerpt that would only repeat the notes beside it. */
export function viewSummary(
  project: Project,
  release: Enriched,
  besideNotes: string | null,
): SummaryView | null {
  const [enrichment] = release.enrichments;
  const summary = summaryOf(enrichment);
  if (!summary || !worthShowing(summary, besideNotes)) return null;
  const place = linkBaseOf(project, release.tag, enrichment);
  const { html } = renderNotes(summary.text, { ...place, maxBytes: MAX_BYTES });
  return { html, byModel: summary.byModel, label: summaryLabel(summary) };
}

/** For a project's page, which shows no notes. */
export async function viewLatestSummary(project: Project) {
  if (!project.latestTag) return null;
  const where = { projectId_tag: { projectId: project.id, tag: project.latestTag } };
  const release = await db().release.findUnique({ where, include: { enrichments: enrichmentsFor() } });
  return release && viewSummary(project, release, null);
}
