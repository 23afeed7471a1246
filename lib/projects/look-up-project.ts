import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { AppError, isAppError } from "@/lib/errors";
import { cache } from "@/lib/platform/cache";
import { ago, HOUR, MINUTE } from "@/lib/platform/clock";
import { db, sql, type Project } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";
import { shareAnswer } from "@/lib/platform/share-answer";
import type { Rule } from "@/lib/rules/schema";
import type { Source } from "@/lib/sources/source";
import { firstWatch, readUnfollowed } from "./read-unfollowed";

const FRESH_FOR = 10 * MINUTE;
// Short, because people who are told "not found" often make the repository public and try again.
const MISSING_FOR = MINUTE;
const MISSING = "";

const UPSTREAM_LOOK_UPS = { count: 30, per: HOUR };
/** For a whole chat team, one of whose commands may name 50. */
const TEAM_LOOK_UPS = { count: 200, per: HOUR };

export interface ProjectName {
  source: Source;
  name: string;
  /** What the text that named it says of the rule. */
  rule?: Rule;
}

/** Where it is looked for. */
export const placeOf = ({ source, name }: ProjectName) => source.hostOf?.(name) || source.title;

const NOUNS = { package: "Package", repository: "Repository", feed: "Feed" };

function notFound({ source, name }: ProjectName) {
  const message = `${NOUNS[source.holds]} not found on ${placeOf({ source, name })}`;
  return new AppError(source.holds === "package" ? "package_not_found" : "repository_not_found", { message });
}

export const isNotFound = (error: unknown): error is AppError =>
  isAppError(error) && (error.code === "repository_not_found" || error.code === "package_not_found");

/** Picks the project of a key, if what is known of it is recent enough to go by. */
export const currentProject = (source: Source, key: string) => sql`
  FROM "Project" WHERE source = ${source.id} AND key = ${key} AND CASE
    WHEN "followedSince" IS NULL OR background THEN health = 'ok' AND "checkedAt" > ${ago(FRESH_FOR)} ELSE health IN ('ok', 'failing') END`;

const findCurrent = async (source: Source, key: string) =>
  (await db().$queryRaw<Project[]>`SELECT * ${currentProject(source, key)}`)[0];

/** The public project of that name, asking upstream only when nothing recent is known of it. */
export async function lookUpProject(actor: Actor, { source, name }: ProjectName): Promise<Project> {
  const key = source.keyOf(name);
  const known = await findCurrent(source, key);
  if (known) return known;

  const cacheKey = `look-up:${source.id}:${key}`;
  return shareAnswer(cacheKey, () => askUpstream(actor, { source, name }, cacheKey));
}

async function askUpstream(actor: Actor, { source, name }: ProjectName, cacheKey: string) {
  // The cache holds what the table cannot: that a name is missing, or is a project's former one.
  const cached = await cache().get(cacheKey);
  if (cached === MISSING) throw notFound({ source, name });
  const renamed = cached && (await findCurrent(source, cached));
  if (renamed) return renamed;

  await throttleActor(actor, "look-up", actor.kind === "chat" ? TEAM_LOOK_UPS : UPSTREAM_LOOK_UPS);
  const result = await readUnfollowed(actor, source, firstWatch(name));
  if (result.kind === "stored") {
    await cache().set(cacheKey, result.project.key, FRESH_FOR);
    return result.project;
  }
  if (result.kind === "postponed") throw new AppError("rate_limited", { retryAt: result.until });
  if (result.kind === "unavailable" && result.health !== "failing") {
    await cache().set(cacheKey, MISSING, MISSING_FOR);
    const unfollowed = { source: source.id, key: source.keyOf(name), followedSince: null };
    await db().project.updateMany({ where: unfollowed, data: { health: result.health } });
    throw notFound({ source, name });
  }
  if (result.kind === "unavailable" && result.refused)
    throw new AppError("address_refused", { message: result.reason });
  const place = placeOf({ source, name });
  log().warn({ project: source.isUnlisted?.(name) ? place : name, result }, "A look-up failed");
  const code = source.holds === "package" ? "registry_unavailable" : "upstream_unavailable";
  throw new AppError(code, { message: `${place} cannot be reached. Try later.` });
}
