import { throttleActor } from "@/lib/accounts/actor";
import { actorOf } from "@/lib/accounts/authenticate";
import { AppError } from "@/lib/errors";
import { heardIn, readerOf, type Reader } from "@/lib/inbox/follows";
import { findReleases, type Place } from "@/lib/inbox/timeline";
import { ago, DAY, HOUR } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, sql } from "@/lib/platform/db";
import type { Feed } from "@/lib/platform/feed";
import { hashToken } from "@/lib/platform/secrets";
import type { Rule } from "@/lib/rules/schema";
import { choose, loadCandidates, newestFirst, rulesPassing, withIds, type Chosen } from "./choose-releases";
import { entriesOf } from "./entries";
import { feedUrl } from "./feed-link";
import { loadStackRules, type StackRules } from "./stack-rules";

const MOST_ENTRIES = 100;
/** Strict rules have the timeline read in pages of these sizes, and no further. */
const PAGES = [200, 800, 1000, 1000];
const READS = { count: 600, per: HOUR };

const activeOf = ({ destinationIds }: Reader) =>
  sql`"Subscription" WHERE "destinationId" = ANY(${destinationIds}::int[]) AND status = 'active' AND "projectId" IS NOT NULL`;

/** The dated ones among these releases that the rule of an active subscription or of a stack lets through. */
async function chooseAmong(reader: Reader, stacks: StackRules, ids: number[]) {
  const releases = (await loadCandidates(withIds(ids))).filter(({ dated }) => dated);
  const projectIds = [...new Set(releases.map(({ projectId }) => projectId))];
  const rows = await db().$queryRaw<{ projectId: number; rules: Rule[] }[]>`
    SELECT "projectId", jsonb_agg(DISTINCT rule) AS rules FROM ${activeOf(reader)}
      AND "projectId" = ANY(${projectIds}::int[]) GROUP BY 1`;
  const rules = new Map(rows.map((row) => [row.projectId, row.rules]));
  const inStacks = await stacks.passing(projectIds);
  return releases.flatMap((release) =>
    choose(release, [...rulesPassing(release, rules.get(release.projectId) ?? []), ...inStacks(release)]),
  );
}

/** Releases that were news again later, which the timeline has by their first date. */
const toldAgain = (reader: Reader) => db().$queryRaw<{ id: number }[]>`
  SELECT "releaseId" AS id FROM "Event" WHERE "projectId" IN (
      SELECT "projectId" FROM ${activeOf(reader)} UNION ALL SELECT "projectId" FROM ${heardIn(reader)})
    AND "releaseId" IS NOT NULL AND (kind = 'promoted' OR episode <> '')
  GROUP BY 1 ORDER BY MAX(at) DESC, 1 LIMIT ${PAGES[0]}`;

async function chooseReleases(reader: Reader) {
  const stacks = await loadStackRules(reader);
  let newest: Chosen[] = [];
  async function add(found: { id: number }[]) {
    const ids = found.map(({ id }) => id).filter((id) => !newest.some((known) => known.id === id));
    if (ids.length === 0) return;
    newest = [...newest, ...(await chooseAmong(reader, stacks, ids))]
      .sort((a, b) => newestFirst(a, b) || b.id - a.id)
      .slice(0, MOST_ENTRIES);
  }
  await add(await toldAgain(reader));

  // What has just cooled off lies that many days down the timeline, so each length is read from its own place.
  const coolings = await db().$queryRaw<{ days: number }[]>`
    SELECT COALESCE((rule -> 'coolingDays')::int, 0) AS days FROM ${activeOf(reader)}
    UNION SELECT unnest(${stacks.coolingDays}::int[]) ORDER BY 1`;
  for (const { days } of coolings) {
    let after: Place | undefined = days ? { time: ago(days * DAY - 1), id: 0 } : undefined;
    for (const size of PAGES) {
      const places: Place[] = await findReleases(reader, { after }, size);
      await add(places);
      after = places[size - 1];
      const oldest = newest[MOST_ENTRIES - 1];
      if (!after || (oldest && Number(after.time) + days * DAY < Number(oldest.at))) break;
    }
  }
  return newest;
}

/** The newest releases of all that a workspace follows, for whoever has a member's link. */
export async function workspaceFeed(token: string): Promise<Feed> {
  const member = await db().member.findUnique({
    where: { feedTokenHash: hashToken(token) },
    include: { user: true, workspace: true },
  });
  if (!member) throw new AppError("not_found");
  const { user, workspace } = member;
  const actor = actorOf(user);
  await throttleActor(actor, "feed", READS);
  return {
    title: `Releases for ${workspace.name}`,
    description: null,
    url: `${config().BASE_URL}/dashboard/${workspace.id}/inbox`,
    self: feedUrl(token),
    secret: true,
    since: workspace.createdAt,
    entries: await entriesOf(await chooseReleases(await readerOf(actor, workspace.id))),
  };
}
