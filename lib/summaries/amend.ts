import { showName, showTag } from "@/emails/one-line";
import { findChannel } from "@/lib/channels";
import type { Amended, Amender, Posted, Reaction } from "@/lib/channels/channel";
import { loadContent, type Subject } from "@/lib/delivery/load-content";
import { lazily, type JobStep } from "@/lib/jobs/job";
import { DAY, fromNow } from "@/lib/platform/clock";
import { db, type Enrichment } from "@/lib/platform/db";
import { decryptJson } from "@/lib/platform/secrets";
import { siteSettings } from "@/lib/site/settings";
import { withinLimits, type Limits } from "./amend-limits";
import { GIVE_UP_AFTER } from "./look";
import { fingerprint } from "./queue-amendments";

/** A sent message, and what has been done to it. */
type Cursor = {
  destinationId: number;
  providerId: string;
  sentAt: number;
  eventIds: number[];
  enrichmentIds: number[];
  named: Subject["named"];
  runs: Subject["runs"];
  /** The fingerprint of its body. */
  shown: string;
  /** False for one that may or may not have been added. */
  reactions: Partial<Record<Reaction, boolean>>;
  /** The summaries in its thread, by key. */
  replied: string[];
  /** The one of them that was being sent, and until when its provider would drop a repeat. */
  unsure?: { key: string; until: number };
  /** Steps in a row that were put off. */
  setbacks: number;
};

type Shown = Enrichment & { project: string; version: string; isOwn: boolean };

interface Work {
  amender: Amender;
  message: Posted;
  cursor: Cursor;
  limits: Limits;
  deduplicatesFor: number;
}

const MOST_REPLIES = 10;

/** A refusal settles a change as well as success does. */
const settles = (result: Amended | null) => result !== null && result.kind !== "later";

// The lock waits for progress that is being recorded, whose wake may have come before this job existed.
const loadShown = (ids: number[]) => db().$queryRaw<Shown[]>`
  SELECT enrichment.*, COALESCE(project.title, project.name) AS project, release.tag AS version, project.repository IS NULL AND NOT named AS "isOwn"
  FROM "Enrichment" enrichment JOIN "Release" release ON release.id = "releaseId" JOIN "Project" project ON project.id = "projectId"
  WHERE enrichment.id = ANY(${ids}::int[]) ORDER BY enrichment.id FOR SHARE OF enrichment`;

/** Nobody waits for the notes of a repository's own release, so it shows only that a summary is there. */
function reactionFor(shown: Shown[]) {
  const states = shown.filter(({ isOwn, state }) => !isOwn || state === "ready").map(({ state }) => state);
  return (["pending", "ready", "abandoned"] as const).find((state) => states.includes(state));
}

async function edit({ amender, message, cursor, limits }: Work, template: unknown) {
  if (fingerprint(template) === cursor.shown) return;
  if (settles(await limits.attempt("edit", () => amender.edit(message, template))))
    cursor.shown = fingerprint(template);
}

async function react({ amender, message, cursor: { reactions }, limits }: Work, wanted?: Reaction) {
  if (wanted && !reactions[wanted]) {
    const result = await limits.attempt("react", () => amender.react(message, wanted, true));
    if (result && !(result.kind === "later" && result.retryAfter)) reactions[wanted] = settles(result);
  }
  for (const stale of (Object.keys(reactions) as Reaction[]).filter((each) => each !== wanted)) {
    if (settles(await limits.attempt("unreact", () => amender.react(message, stale, false))))
      delete reactions[stale];
  }
}

/** A reply is saved as made before it is. One that a dead worker left goes again only while a repeat would be dropped. */
async function reply(work: Work, shown: Shown[], save: () => Promise<void>) {
  const { amender, message, cursor, limits, deduplicatesFor } = work;
  const { unsure } = cursor;
  if (unsure && Date.now() < unsure.until)
    cursor.replied = cursor.replied.filter((key) => key !== unsure.key);
  for (const { summaryKey, summary, byModel, project, version } of shown) {
    const before = cursor.replied;
    if (!summary || !summaryKey || before.includes(summaryKey) || before.length >= MOST_REPLIES) continue;
    const result = await limits.attempt("reply", async () => {
      cursor.replied = [...before, summaryKey];
      cursor.unsure = { key: summaryKey, until: Date.now() + deduplicatesFor };
      await save();
      return amender.reply(message, {
        key: `${message.providerId} ${summaryKey}`,
        heading: `${showName(project)} ${showTag(version)}`,
        summary: { text: summary, byModel },
      });
    });
    delete cursor.unsure;
    if (!settles(result)) cursor.replied = before;
  }
}

/** Brings one chat message to what it should now be: its body, its thread and its one reaction. */
export const amend: JobStep = async (job) => {
  const cursor = job.cursor as Cursor;
  const { destinationId, providerId, eventIds } = cursor;
  const destination = await db().destination.findUnique({
    where: { id: destinationId },
    include: { install: true },
  });
  const channel = destination && !destination.disabledFor ? findChannel(destination.channel) : undefined;
  const transport = channel?.transport();
  if (!destination || !channel?.amender || !transport || Date.now() > cursor.sentAt + GIVE_UP_AFTER + DAY)
    return null;

  const limits = await withinLimits(job.key, destination, transport, cursor.setbacks);
  if (limits.pausedByOperator) return { dueAt: lazily(limits.pausedByOperator) };

  const secret = destination.secret ?? destination.install?.secret;
  const message = { to: destination.target, providerId, secret: secret ? decryptJson(secret) : undefined };
  const work = {
    amender: channel.amender,
    message,
    cursor,
    limits,
    deduplicatesFor: transport.deduplicatesFor,
  };
  async function save() {
    const { count } = await db().job.updateMany({
      where: { id: job.id, leaseToken: job.leaseToken },
      data: { cursor },
    });
    if (count === 0) throw new Error("Another worker has taken the message over.");
  }

  const shown = await loadShown(cursor.enrichmentIds);
  // With a short RETENTION_DAYS the events can go first, and then the body stays as it is.
  if ((await db().event.count({ where: { id: { in: eventIds } } })) === eventIds.length) {
    const { content } = await loadContent({
      kind: "event",
      projectId: 0,
      eventIds,
      named: cursor.named,
      runs: cursor.runs,
    });
    await edit(work, await channel.render(content, await siteSettings()));
  }
  await reply(work, shown, save);
  await react(work, reactionFor(shown));

  const comeBackAt = limits.comeBackAt();
  if (comeBackAt) return { dueAt: comeBackAt, cursor: { ...cursor, setbacks: cursor.setbacks + 1 } };
  // It sleeps until progress wakes it.
  if (shown.some(({ state }) => state === "pending"))
    return { dueAt: lazily(fromNow(DAY)), cursor: { ...cursor, setbacks: 0 } };
  await save();
  return null;
};
