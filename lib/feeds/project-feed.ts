import type { Actor } from "@/lib/accounts/actor";
import { AppError, invalidField, isAppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { HOUR } from "@/lib/platform/clock";
import { db, sql, type Project } from "@/lib/platform/db";
import type { Feed } from "@/lib/platform/feed";
import { allow } from "@/lib/platform/throttle";
import { fetchNotes, lacksNotes } from "@/lib/projects/fetch-notes";
import { isHeard } from "@/lib/projects/following";
import { lookUpProject } from "@/lib/projects/look-up-project";
import { takeBaseline } from "@/lib/projects/take-baseline";
import { findKnownProject } from "@/lib/projects/view-project";
import { ruleSchema } from "@/lib/rules/schema";
import { requirePublicProject } from "@/lib/site/public-subscribing";
import { findSource, versioningOf } from "@/lib/sources";
import { choose, loadCandidates, newestFirst, rulesPassing, type Chosen } from "./choose-releases";
import { entriesOf } from "./entries";

const MOST_ENTRIES = 30;
/** Without a token, each release's notes take a request. */
const MOST_NOTES_FETCHED = 3;
const HOURLY = { count: 1, per: HOUR };

/** One that nobody follows is read again after an hour. If that fails, so does the feed, and its reader shows it. */
async function findFresh(actor: Actor, sourceId: string, given: string) {
  const source = findSource(sourceId);
  const name = source?.parseName(`${source.id}:${given}`);
  if (!source || !name) throw new AppError("not_found");
  // The reply may be cached for anyone, so not even the operator's key opens these.
  if (source.isUnlisted?.(name)) throw new AppError("needs_account");
  await requirePublicProject(actor, { source, name });
  return findKnownProject(source.id, name).catch((error: unknown) => {
    if (!isAppError(error)) throw error;
    return lookUpProject(actor, { source, name });
  });
}

/** A look-up stores no notes, so those of the newest entries are asked for. */
async function addNotes(actor: Actor, project: Project, chosen: Chosen[]) {
  const ids = chosen.slice(0, MOST_NOTES_FETCHED).map(({ id }) => id);
  const releases = await db().release.findMany({ where: { id: { in: ids }, notes: null } });
  const lacking = releases.filter((release) => lacksNotes(release, project));
  if (lacking.length && (await allow(`feed-notes:${project.id}`, HOURLY)))
    await fetchNotes(actor, project, ...lacking);
}

/** The newest releases of a public project that a rule lets through. */
export async function projectFeed(actor: Actor, source: string, name: string, given: unknown) {
  // Notes from a named repository are sought only for a subscription.
  const rule = { ...validate(ruleSchema, given), repository: undefined };
  if (rule.rolling || rule.imageTags) {
    const message =
      "Rebuilds are noticed only for a subscription. Follow the project, and use your workspace's feed.";
    throw invalidField(rule.rolling ? "rolling" : "imageTags", message);
  }
  const project = await findFresh(actor, source, name);
  if (rule.tags && !isHeard(project) && (await allow(`feed-tags:${project.id}`, HOURLY)))
    await takeBaseline(actor, project, rule);

  const { compare } = versioningOf(project);
  const chosen = (await loadCandidates(sql`r."projectId" = ${project.id}`))
    .flatMap((release) => choose(release, rulesPassing(release, [rule])))
    .sort((a, b) => newestFirst(a, b) || compare(b.tag, a.tag) || b.id - a.id)
    .slice(0, MOST_ENTRIES);
  await addNotes(actor, project, chosen);
  return {
    title: `Releases of ${project.name}`,
    description: project.description,
    url: project.url,
    since: new Date(0),
    entries: await entriesOf(chosen),
  } satisfies Omit<Feed, "self">;
}
