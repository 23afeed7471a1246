import { cancelNews, requeueNews, WITHDRAWN } from "@/lib/delivery/cancel-queued";
import { DAY, fromNow, msSince, now } from "@/lib/platform/clock";
import type { Project, Transaction } from "@/lib/platform/db";
import { sourceOf } from "@/lib/sources";
import type { Snapshot } from "@/lib/sources/source";
import { assessChange } from "@/lib/stacks/dependencies/assess";
import { announce } from "./announce";
import { compare, WITHDRAWN_AFTER, type Changes, type NewEvent } from "./compare";
import type { Seen } from "./history";
import { noteFormerKey, resolveRepository } from "./repository";
import { loadSeen, saveSeen } from "./seen-set";

/** Tags are ahead for a day or two before many a release. After this long, releases have stopped. */
const TAGS_AHEAD_FOR = 7 * DAY;

/**
 * Brings a project's row and seen set up to a snapshot, and records what is owed for it.
 * The caller has locked the row, and has freed the snapshot's name and id for it.
 */
export async function recordSnapshot(
  tx: Transaction,
  project: Project,
  snapshot: Snapshot,
  thorough: boolean,
) {
  const checkedAt = now();
  const changes = compare(project, await loadSeen(tx, project.id), snapshot, checkedAt);
  const { summary } = changes;
  const { facts } = snapshot;
  await saveSeen(tx, project.id, changes.changed);

  const stillAhead = summary.latestTag === project.latestTag && project.tagAheadSince;
  const updated = await tx.project.update({
    where: { id: project.id },
    data: {
      ...(facts && {
        ...facts,
        ...resolveRepository(facts.repository),
        key: sourceOf(project).keyOf(facts.name),
      }),
      ...summary,
      tagAheadSince: summary.tagAhead ? stillAhead || checkedAt : null,
      health: "ok",
      failingSince: null,
      failures: 0,
      lastError: null,
      baselined: true,
      checkedAt,
      thoroughCheckAt: nextThoroughCheck(thorough ? null : project.thoroughCheckAt, changes),
      cursor: snapshot.cursor,
    },
  });
  await noteFormerKey(tx, updated, project.key);

  const about = (rows: Seen[]) => ({
    release: { projectId: project.id, tag: { in: rows.map((row) => row.tag) } },
  });
  if (changes.withdrawn.length) await cancelNews(tx, project.id, about(changes.withdrawn), WITHDRAWN);
  if (changes.returned.length) await requeueNews(tx, project.id, about(changes.returned), WITHDRAWN);
  if (project.health !== "ok") {
    await cancelNews(
      tx,
      project.id,
      { kind: { in: ["gone", "blocked", "failing"] } },
      "The project is back.",
    );
  }
  const notices = project.followedSince ? noticesOf(project, updated) : [];
  const owed = await announce(tx, updated, [...changes.events, ...notices]);
  const concernsStacks = project.followedSince && (changes.changed.length > 0 || !project.baselined);
  const found = concernsStacks ? await assessChange(tx, project) : 0;
  return { project: updated, events: changes.events.length, owed: owed + found };
}

function nextThoroughCheck(planned: Date | null, { missing }: Changes) {
  // About daily, and spread out so that projects which came together do not all come due together.
  const routine = planned ?? fromNow(DAY * (0.5 + Math.random()));
  const verdicts = missing.map((row) => row.missingSince!.getTime() + WITHDRAWN_AFTER);
  return new Date(verdicts.reduce((first, time) => Math.min(first, time), routine.getTime()));
}

function noticesOf(before: Project, after: Project) {
  const notices: NewEvent[] = [];
  // A move that a baseline finds is as old as the rest of it.
  if (before.baselined && before.name.toLowerCase() !== after.name.toLowerCase()) {
    notices.push({ kind: "moved", subject: before.name, episode: now().toISOString(), at: now() });
  }
  const aheadFor = Math.min(msSince(after.tagAheadSince ?? now()), msSince(after.followedSince!));
  if (aheadFor >= TAGS_AHEAD_FOR)
    notices.push({ kind: "tagsAhead", subject: after.latestTag ?? "", at: now() });
  return notices;
}
