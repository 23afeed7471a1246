import { z } from "zod";
import type { JobStep } from "@/lib/jobs/job";
import { backoff, fromNow, HOUR, now, SECOND } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { ALLOWED_TOPICS } from "../topics/access";
import { fillQueue } from "./fill-queue";
import { lockPost, recurrenceOf } from "./find-post";
import { runSeries, startPost } from "./start-post";

/** How many looks in a row found the same number pending. The sender wakes the job when mail goes again. */
const lastLook = z.object({ pending: z.int(), idle: z.int() }).catch({ pending: 0, idle: 0 });

/** Moves one post on. Its place in the audience is on its own row, which commits with what it queues. */
export const postStep: JobStep = (job) =>
  db().$transaction(async (tx) => {
    const post = await lockPost(tx, Number(job.key));
    if (post?.status !== "scheduled" && post?.status !== "sending") return null;
    if (post.status === "scheduled" && post.scheduledAt! > now()) return { dueAt: post.scheduledAt! };

    const rule = recurrenceOf(post);
    if (!(await tx.topic.count({ where: { id: post.topicId, ...ALLOWED_TOPICS } }))) {
      const data = post.startedAt
        ? { status: "paused" as const }
        : { status: "draft" as const, scheduledAt: null };
      await tx.post.update({ where: { id: post.id }, data });
    } else if (post.status === "scheduled") {
      await (rule ? runSeries(tx, post, rule) : startPost(tx, post));
    } else {
      const pending = await fillQueue(tx, post);
      const last = lastLook.parse(job.cursor);
      const idle = pending === last.pending ? last.idle + 1 : 0;
      if (pending) return { dueAt: fromNow(backoff(idle, SECOND / 2, HOUR)), cursor: { pending, idle } };
    }
    return { dueAt: now(), cursor: {} };
  });
