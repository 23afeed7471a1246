// Starting and stopping. A post has only a few thousand deliveries queued at a time, so each of these is quick.
import { z } from "zod";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { INDEFINITELY } from "@/lib/delivery/all-sending";
import { cancelQueued } from "@/lib/delivery/cancel-queued";
import { validate } from "@/lib/errors/validate";
import { HOUR, now } from "@/lib/platform/clock";
import type { Post, Transaction } from "@/lib/platform/db";
import { changePost, conflict } from "./change-post";
import { requirePost, UNSTARTED, type PostIds } from "./find-post";
import { hasRoundUp } from "./read-draft";
import { roundUpSoFar, setProjects } from "./round-up";
import { describePost } from "./view-posts";

const RETRIES = { count: 20, per: HOUR };

export const postRetry = z
  .object({
    outcome: z
      .enum(["failed", "unknown"], "Choose failed or unknown.")
      .describe("Those whose outcome is `unknown` may already have the post, and would then get it twice."),
  })
  .meta({ example: { outcome: "failed" } });

async function control(
  actor: Actor,
  ids: PostIds,
  allowed: Post["status"][],
  change: Parameters<typeof changePost>[2],
) {
  await requirePost(actor, ids);
  await changePost(ids.postId, allowed, change);
  return describePost(ids.postId);
}

export async function requireNews(tx: Transaction, post: Post) {
  if (post.seriesId && hasRoundUp(post) && (await roundUpSoFar(post.seriesId, tx)).length === 0)
    throw conflict("Its round-up has nothing left to tell.");
}

/** Sends a post as it stands, which is also how an issue is approved. */
export const sendPost = (actor: Actor, ids: PostIds) =>
  control(actor, ids, UNSTARTED, async (tx, post) => {
    if (post.repeat) throw conflict("A post that repeats is sent at its times.");
    await requireNews(tx, post);
    await tx.post.update({
      where: { id: post.id },
      data: { status: "scheduled", scheduledAt: now(), localTime: null, timeZone: null },
    });
  });

export const pausePost = (actor: Actor, ids: PostIds) =>
  control(actor, ids, ["sending", "paused"], async (tx, { id }) => {
    await tx.post.update({ where: { id }, data: { status: "paused" } });
    await tx.delivery.updateMany({ where: { postId: id, status: "queued" }, data: { dueAt: INDEFINITELY } });
  });

export const resumePost = (actor: Actor, ids: PostIds) =>
  control(actor, ids, ["paused", "sending"], (tx, { id }) =>
    tx.post.update({ where: { id }, data: { status: "sending" } }),
  );

/** Before its start a post becomes a draft again. Once paused, it ends for those who do not have it yet. */
export const cancelPost = (actor: Actor, ids: PostIds) =>
  control(actor, ids, [...UNSTARTED, "paused"], async (tx, { id, status, seriesId }) => {
    if (status !== "paused")
      return tx.post.update({ where: { id }, data: { status: "draft", scheduledAt: null } });
    await tx.post.update({ where: { id }, data: { status: "cancelled", finishedAt: now() } });
    await cancelQueued(tx, { postId: id }, "The post was cancelled.");
    const left = { OR: [{ counts: { some: {} } }, { deliveries: { some: { status: "sealed" as const } } }] };
    // What reached nobody is still news.
    if (seriesId && !(await tx.post.count({ where: { id, ...left } })))
      await tx.roundUpRelease.deleteMany({ where: { seriesId, issueId: id } });
  });

export async function retryPost(actor: Actor, ids: PostIds, input: unknown) {
  await requirePost(actor, ids);
  const { outcome } = validate(postRetry, input);
  await throttleActor(actor, "retry-post", RETRIES);
  await changePost(ids.postId, ["sending", "paused", "sent"], (tx, { id, status }) =>
    tx.post.update({
      where: { id },
      data: {
        [outcome === "failed" ? "retryFailedBefore" : "retryUnknownBefore"]: now(),
        ...(status === "sent" && { status: "sending", finishedAt: null }),
      },
    }),
  );
  return describePost(ids.postId);
}

/** A series goes with its waiting issues, and leaves those that were sent. */
export async function deletePost(actor: Actor, ids: PostIds) {
  await requirePost(actor, ids);
  await changePost(ids.postId, [...UNSTARTED, "sent", "cancelled"], async (tx, { id }) => {
    await setProjects(tx, id, []);
    await tx.post.deleteMany({ where: { OR: [{ id }, { seriesId: id, status: { in: UNSTARTED } }] } });
  });
}
