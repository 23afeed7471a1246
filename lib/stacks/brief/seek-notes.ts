import { z } from "zod";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { queueJob } from "@/lib/jobs/job";
import { now } from "@/lib/platform/clock";
import { db, type Project } from "@/lib/platform/db";
import { findSubject } from "./find-subject";
import { SEARCHES } from "./limits";
import type { Search } from "./notes-step";
import { loadWay, workOn, type Version } from "./way";

export const searchView = z.object({
  state: z
    .enum(["done", "wanted", "working", "rateLimit", "outage"])
    .describe("`wanted` until someone asks for the notes. The last two are waits, which end by themselves."),
  until: z.iso.datetime().nullable().describe("When a wait ends."),
  settled: z.int().describe("The versions whose notes are in, or are known to be missing."),
  total: z.int(),
});

export type SearchView = z.output<typeof searchView>;

const NO_SEARCH: SearchView = { state: "done", until: null, settled: 0, total: 0 };

/** One for each project, which all its readers wait for. */
const jobOf = (project: Project) => ({ kind: "briefNotes", key: String(project.id) });

export async function viewSearch(project: Project, versions: Version[]): Promise<SearchView> {
  const { unread, wanted } = workOn(project, versions);
  const total = versions.length;
  const counts = { until: null, settled: total - unread.length - wanted.length, total };
  if (counts.settled === total) return { ...counts, state: "done" };
  const job = await db().job.findUnique({ where: { kind_key: jobOf(project) } });
  if (!job) return { ...counts, state: "wanted" };
  const { heldUp } = job.cursor as Search;
  if (heldUp && new Date(heldUp.until) > now()) return { ...counts, state: heldUp.by, until: heldUp.until };
  return { ...counts, state: "working" };
}

/** Starts the search for a brief's notes, unless it is done or under way. The caller then starts the job. */
export async function seekNotes(
  actor: Actor,
  workspaceId: number,
  stackId: number,
  input: unknown,
): Promise<SearchView> {
  const { start } = await findSubject(actor, workspaceId, stackId, input);
  if (!start) return NO_SEARCH;
  const { project, from, to } = start;
  const { versions, target } = await loadWay(project, from, to);
  const search = await viewSearch(project, versions);
  if (search.state !== "wanted") return search;
  await throttleActor(actor, "brief", SEARCHES);
  await queueJob(db(), { ...jobOf(project), cursor: { from, to: target!.tag } satisfies Search });
  return { ...search, state: "working" };
}
