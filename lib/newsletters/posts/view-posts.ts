import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { nextRuns, repeatSchema } from "@/lib/calendar/repeat";
import { inWords } from "@/lib/calendar/repeat-words";
import { validate } from "@/lib/errors/validate";
import { db, type Post } from "@/lib/platform/db";
import { pagingById, toPage } from "@/lib/platform/paging";
import { requireTopic } from "../topics/access";
import { requirePost, recurrenceOf, UNSTARTED, type PostIds } from "./find-post";
import { postFields } from "./read-draft";

export const RUNS_SHOWN = 4;

const time = z.iso.datetime().nullable();

export const postSummary = z.object({
  id: z.int(),
  title: z.string(),
  status: z
    .enum(["draft", "scheduled", "held", "sending", "paused", "sent", "cancelled"])
    .describe("`held` is over a day overdue. A `draft` with a `seriesId` waits for approval."),
  seriesId: z.int().nullable().describe("The series of which it is an issue."),
  repeats: z.string().nullable().describe("A series' rule, in words."),
  timeZone: z.string().nullable(),
  scheduledAt: time.describe("For a series, its next run."),
  createdAt: z.iso.datetime(),
  startedAt: time,
  finishedAt: time,
  recipients: z.int(),
});

export const postView = postSummary.extend({
  content: z.string(),
  format: postFields.format,
  at: z.string().nullable().describe("Its time in `timeZone`, as it was given."),
  repeat: repeatSchema.nullable(),
  nextRuns: z.array(z.iso.datetime()),
  skippedAt: time.describe("Set while the series' last run made no issue."),
  approval: z.boolean(),
  projects: z.array(z.string()),
});

export type PostSummary = z.output<typeof postSummary>;
export type PostView = z.output<typeof postView>;

export const postsQuery = z.object({
  ...pagingById,
  show: z.enum(["unsent", "started"]).optional().describe("Left out, both."),
});

const iso = (date: Date | null) => date?.toISOString() ?? null;

function summaryOf(post: Omit<Post, "content" | "roundUp">): PostSummary {
  const { id, title, status, seriesId, timeZone, recipients } = post;
  const rule = recurrenceOf(post);
  return {
    id,
    title,
    status,
    seriesId,
    timeZone,
    recipients,
    repeats: rule && inWords(rule),
    scheduledAt: iso(post.scheduledAt),
    createdAt: post.createdAt.toISOString(),
    startedAt: iso(post.startedAt),
    finishedAt: iso(post.finishedAt),
  };
}

export async function describePost(id: number): Promise<PostView> {
  const post = await db().post.findUniqueOrThrow({ where: { id } });
  const projects = await db().project.findMany({
    where: { roundUps: { some: { seriesId: id } } },
    select: { source: true, name: true },
    orderBy: { key: "asc" },
  });
  const { content, format, approval, localTime, scheduledAt } = post;
  const rule = recurrenceOf(post);
  const runs = rule && scheduledAt ? [scheduledAt, ...nextRuns(rule, scheduledAt, RUNS_SHOWN - 1)] : [];
  return {
    ...summaryOf(post),
    content,
    format,
    approval,
    at: localTime,
    repeat: rule?.repeat ?? null,
    nextRuns: runs.map((run) => run.toISOString()),
    skippedAt: iso(post.skippedAt),
    projects: projects.map(({ source, name }) => (source === "github" ? name : `${source}:${name}`)),
  };
}

export async function viewPost(actor: Actor, ids: PostIds) {
  await requirePost(actor, ids);
  return describePost(ids.postId);
}

/** Newest first. */
export async function listPosts(actor: Actor, topicId: number, input: unknown) {
  await requireTopic(actor, topicId);
  const { limit, after, show } = validate(postsQuery, input);
  const rows = await db().post.findMany({
    where: {
      topicId,
      id: { lt: after },
      status: show && (show === "unsent" ? { in: UNSTARTED } : { notIn: UNSTARTED }),
    },
    omit: { content: true, roundUp: true },
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  return toPage(rows.map(summaryOf), limit, ({ id }) => id);
}
