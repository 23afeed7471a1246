import type { Actor } from "@/lib/accounts/actor";
import { validate } from "@/lib/errors/validate";
import { changesOnTheWay } from "../findings/of-releases";
import { loadAdvisories } from "./advisories";
import { findSubject, type Subject } from "./find-subject";
import { MOST_VERSIONS } from "./limits";
import { loadLines } from "./lines";
import { loadNotesPage } from "./notes-page";
import { briefQuery, type BriefView, type WayView } from "./schema";
import { viewSearch } from "./seek-notes";
import { loadWay, repositoryOf } from "./way";

const tagsOf = (rows: { tag: string }[]) => rows.map(({ tag }) => tag);

async function viewWay(
  { project, from, to }: NonNullable<Subject["start"]>,
  after?: string,
): Promise<WayView> {
  const { own, newer, latest, target, bump, stops, versions, leftOut } = await loadWay(project, from, to);
  // Some packages publish a prerelease for every commit, and nobody expects notes of those.
  const shown = versions.filter(({ id, prerelease, bytes }) => !prerelease || bytes || id === target?.id);
  const [search, lines, notes] = await Promise.all([
    viewSearch(project, versions),
    loadLines(shown),
    loadNotesPage(project, shown, after),
  ]);
  return {
    to: target?.tag ?? null,
    latest: latest?.tag ?? null,
    targets: tagsOf(newer.slice(-MOST_VERSIONS)).reverse(),
    behind: stops.length,
    run: own ? { withdrawn: own.withdrawn, deprecated: own.deprecated } : null,
    notesHost: repositoryOf(project)?.host ?? null,
    versions: tagsOf(shown),
    withoutNotes: tagsOf(
      shown.filter((each) => !each.listsChanges && (!each.prerelease || each.id === target?.id)),
    ),
    changes: changesOnTheWay(own, stops)
      .map(({ detail }) => detail as WayView["changes"][number])
      .reverse(),
    bump,
    search,
    leftOut,
    notes,
    ...lines,
  };
}

/** What lies between the version that a stack runs and a later one. It asks nothing of upstream: `seekNotes` does. */
export async function viewBrief(
  actor: Actor,
  workspaceId: number,
  stackId: number,
  input: unknown,
): Promise<BriefView> {
  const subject = await findSubject(actor, workspaceId, stackId, input);
  const { stack, named, name, dependencies, runs, project, from, start } = subject;
  const way = start && (await viewWay(start, validate(briefQuery, input).after));
  return {
    stack: stack.name,
    source: named.source,
    name,
    runs,
    from,
    way,
    url: project?.url ?? null,
    lookUp: dependencies[0]?.lookUp ?? null,
    range: dependencies.find(({ version }) => version === from)?.range ?? null,
    checkedAt: project?.checkedAt?.toISOString() ?? null,
    advisories: await loadAdvisories(subject, way?.to ?? null),
  };
}
