import { cancelNews, WITHDRAWN } from "@/lib/delivery/cancel-queued";
import { DAY, fromNow, HOUR, MINUTE, msSince, now, SECOND } from "@/lib/platform/clock";
import type { Project, Transaction } from "@/lib/platform/db";
import { log } from "@/lib/platform/log";
import { shownName } from "@/lib/sources";
import type { Reading } from "@/lib/sources/source";
import { assessChange } from "@/lib/stacks/dependencies/assess";
import { announce } from "./announce";

type Failure = Extract<Reading, { kind: "unavailable" }>;

/** A watch is blind, and its subscribers are told, once a failure has lasted this long over this many checks. */
const BLIND_AFTER = {
  gone: { time: HOUR, checks: 2 },
  blocked: { time: HOUR, checks: 2 },
  failing: { time: DAY, checks: 24 },
};

const QUICK_RETRIES = [5 * SECOND, 30 * SECOND];

async function withdrawAll(tx: Transaction, project: Project) {
  const projectId = project.id;
  const { count } = await tx.release.updateMany({
    where: { projectId, withdrawn: false },
    data: { withdrawn: true },
  });
  await tx.$executeRaw`UPDATE "Project" SET "latestTag" = NULL, cursor = NULL WHERE id = ${projectId}`;
  await cancelNews(tx, projectId, { releaseId: { not: null } }, WITHDRAWN);
  if (count) await assessChange(tx, project);
}

/** Records a check that could not read the project. Returns how many are to be told of it. */
export async function recordFailure(
  tx: Transaction,
  project: Project,
  failure: Failure,
  usualNextCheck: Date,
) {
  // A passing error says nothing about a project that was last found gone.
  const health = failure.health === "failing" && project.health !== "ok" ? project.health : failure.health;
  const continues = health === project.health;
  const failingSince = (continues && project.failingSince) || now();
  const failures = continues ? project.failures + 1 : 1;
  const blindAt = new Date(failingSince.getTime() + BLIND_AFTER[health].time);

  const quickRetry = health === "failing" ? QUICK_RETRIES[failures - 1] : undefined;
  const slowRetry = fromNow(Math.min(HOUR, Math.max(10 * MINUTE, msSince(failingSince) / 24)));
  const dueAt = quickRetry
    ? fromNow(quickRetry)
    : failures > 5 && slowRetry > usualNextCheck
      ? slowRetry
      : usualNextCheck;
  await tx.project.update({
    where: { id: project.id },
    data: {
      health,
      failingSince,
      failures,
      lastError: health === failure.health ? failure.reason : undefined,
      // So that the check which would tell subscribers looks everywhere first.
      thoroughCheckAt: health === "gone" ? (blindAt > now() ? blindAt : fromNow(DAY)) : undefined,
      dueAt,
      leaseToken: null,
    },
  });
  if (failure.withdrawn) await withdrawAll(tx, project);
  if (!continues)
    log().warn(
      { project: shownName(project), health, reason: failure.reason },
      "A project cannot be checked",
    );

  const { time, checks } = BLIND_AFTER[failure.health];
  const blind = msSince(failingSince) >= time && failures >= checks;
  // One episode lasts until the project is read again, however the failure changes meanwhile.
  const episode = project.checkedAt?.toISOString();
  const told =
    blind && (await tx.event.count({ where: { projectId: project.id, subject: "", episode } })) > 0;
  return blind && !told
    ? announce(tx, project, [{ kind: failure.health, subject: "", episode, at: now() }])
    : 0;
}
