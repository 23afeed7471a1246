import { db, type Project, type Release } from "@/lib/platform/db";
import { createMeter } from "@/lib/scanning/meter";
import { findSource } from "@/lib/sources";
import type { EvidenceQuery, Tagged } from "@/lib/sources/evidence";
import type { Setback } from "@/lib/sources/source";
import { findTag } from "@/lib/versions";
import { noteRename } from "./note-rename";
import { materialInCommits, materialInNotes, type Material } from "./wording";

export interface LookResult {
  kind: "found";
  place?: { repositoryUrl: string; tag: string; notesUrl: string | null; compareUrl: string | null };
  notes?: string;
  /** Only where the evidence is strong enough. */
  summary?: { key: string; material: Material };
}

/** Which look this is, of those that a release gets. */
type Turn = "first" | "later" | "last";

const NOTHING: LookResult = { kind: "found" };

function summaryOf(key: string, material: Material | null) {
  return material ? { key, material } : undefined;
}

/** A repository's own release came with its notes. */
export const ownEvidence = (repository: string, { tag, notes }: Release): LookResult => ({
  kind: "found",
  summary: summaryOf(`${repository} ${tag}`, materialInNotes(notes ?? "")),
});

/** Where the repository is followed here, its release may be stored already. */
async function findStored(source: string, query: EvidenceQuery): Promise<Tagged | null> {
  const repository = await db().project.findFirst({
    where: { source, key: query.repository, health: "ok", followedSince: { not: null } },
    include: { releases: { where: { withdrawn: false }, select: { tag: true } } },
  });
  if (!repository) return null;
  const tags = repository.releases.map(({ tag }) => tag);
  const tagOf = (version: string | null) => version && findTag(repository.name, query.package, version, tags);
  const tag = tagOf(query.version);
  const release = tag && (await db().release.findFirst({ where: { projectId: repository.id, tag } }));
  if (!release || !release.notes || !materialInNotes(release.notes)) return null;
  return {
    kind: "tagged",
    name: repository.name,
    url: repository.url,
    hasReleases: true,
    tag,
    previousTag: tagOf(query.previous),
    release: { notes: release.notes, url: release.url },
  };
}

/** Notes are better than commits, so they are waited for while there is reason to expect them. */
function commitsWillDo({ hasReleases, release }: Tagged, turn: Turn) {
  return !hasReleases || turn === "last" || (release !== null && turn === "later");
}

/** In a monorepo, the commits between two tags are of every package. Those that name this one are its own. */
function ownChanges({ commits, files }: { commits: string[]; files: string[] }, { directory }: Project) {
  if (!directory) return materialInCommits(commits, files);
  const inside = files.filter((file) => file.startsWith(`${directory}/`));
  const folder = directory.split("/").at(-1)!.toLowerCase();
  const namesIt = (subject: string) =>
    subject
      .toLowerCase()
      .split(/[^\w.-]+/)
      .includes(folder);
  return materialInCommits(inside.length === files.length ? commits : commits.filter(namesIt), inside);
}

/** One look at what a repository says of a package's version. */
export async function findEvidence(
  repository: string,
  published: Release & { project: Project },
  turn: Turn,
): Promise<LookResult | Setback> {
  const [sourceId = "", key = ""] = repository.split(/:(.*)/);
  const { project, tag: version, previous } = published;
  const source = findSource(sourceId);
  const evidence = source?.evidence;
  if (!evidence) return NOTHING;
  // Anyone can follow a package, so its looks keep out of the scans' half of the quota.
  const meter = createMeter("visitor");
  const query = { repository: key, package: project, version, previous };
  const found = (await findStored(sourceId, query)) ?? (await evidence.find(query, meter));
  if (!found || !("name" in found)) return found ?? NOTHING;
  const keyNow = source.keyOf(found.name);
  if (keyNow !== key) await noteRename(published, { source: sourceId, former: key, key: keyNow });
  if (found.kind === "untagged") return NOTHING;

  const { url, tag, previousTag, release } = found;
  const compareUrl = previousTag && evidence.compareUrl(url, previousTag, tag);
  const place = { repositoryUrl: url, tag, notesUrl: release?.url ?? null, compareUrl };
  const summaryKey = `${sourceId}:${found.name.toLowerCase()} ${tag}`;
  const summary = summaryOf(summaryKey, materialInNotes(release?.notes ?? ""));
  const result: LookResult = { kind: "found", place, notes: release?.notes, summary };
  if (summary || !previousTag || !commitsWillDo(found, turn)) return result;

  const changes = await evidence.readChanges({ name: found.name, base: previousTag, head: tag }, meter);
  if (changes.kind !== "changes") return changes.kind === "postponed" ? changes : result;
  const commitsKey = `${summaryKey} commits ${project.directory ?? ""}`;
  return { ...result, summary: summaryOf(commitsKey, ownChanges(changes, project)) };
}
