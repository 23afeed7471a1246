import type { Actor } from "@/lib/accounts/actor";
import { invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { now } from "@/lib/platform/clock";
import { db, DbNull, takeTurns, type Post, type Topic } from "@/lib/platform/db";
import { isNotFound, lookUpProject } from "@/lib/projects/look-up-project";
import { findNamed } from "@/lib/projects/project-name";
import { startWork } from "@/lib/scheduling/start-work";
import { requireListable } from "@/lib/site/public-subscribing";
import { figure } from "@/lib/utils/figures";
import { requireTopic } from "../topics/access";
import { changePost } from "./change-post";
import { requireNews } from "./control-post";
import { requirePost, UNSTARTED, type PostIds } from "./find-post";
import { checkRoundUp, checkText, postRequest, readSchedule, type Draft } from "./read-draft";
import { setProjects } from "./round-up";
import { describePost } from "./view-posts";
import { wakePost } from "./wake";

const MAX_UNSENT = 1000;

async function findProjects(actor: Actor, { projects }: Draft, post?: Post) {
  // One that has gone missing since it was added must not keep the rest from being edited.
  const kept = post
    ? await db().project.findMany({ where: { roundUps: { some: { seriesId: post.id } } } })
    : [];
  const ids = new Set<number>();
  for (const named of projects) {
    requireListable(named, "projects");
    const project =
      findNamed(kept, named) ??
      (await lookUpProject(actor, named).catch((error: unknown) => {
        throw isNotFound(error) ? invalidField("projects", `${named.name} was not found.`) : error;
      }));
    ids.add(project.id);
  }
  return [...ids];
}

async function read(actor: Actor, topic: Topic, input: unknown, post?: Post) {
  const draft = validate(postRequest, input);
  checkText(draft, topic);
  checkRoundUp(draft, !!post?.seriesId);
  readSchedule(draft);
  return { draft, projectIds: await findProjects(actor, draft, post) };
}

function columnsOf(actor: Actor, draft: Draft, before?: Post) {
  const { title, content, format, approval, repeat, send } = draft;
  // An edit does not cost a series the run that is due at that very moment.
  const due = before?.repeat && before.scheduledAt && before.scheduledAt <= now() ? before.scheduledAt : null;
  const { scheduledAt, ...time } = readSchedule(draft, due ? new Date(due.getTime() - 1) : now());
  return {
    title,
    content,
    format,
    approval,
    ...time,
    repeat: repeat ?? DbNull,
    authorId: actor.kind === "user" ? actor.userId : null,
    status: send === "no" ? ("draft" as const) : ("scheduled" as const),
    scheduledAt: send === "no" ? null : scheduledAt,
  };
}

export async function createPost(actor: Actor, topicId: number, input: unknown) {
  const { draft, projectIds } = await read(actor, await requireTopic(actor, topicId), input);
  const id = await db().$transaction(async (tx) => {
    await takeTurns(tx, `posts:${topicId}`);
    if ((await tx.post.count({ where: { topicId, status: { in: UNSTARTED } } })) >= MAX_UNSENT)
      throw invalidField(
        "title",
        `A topic holds at most ${figure(MAX_UNSENT)} unsent posts. Delete one first.`,
      );
    const { id } = await tx.post.create({ data: { ...columnsOf(actor, draft), topicId, createdAt: now() } });
    await setProjects(tx, id, projectIds);
    await wakePost(tx, id);
    return id;
  });
  startWork();
  return describePost(id);
}

/** Replaces a post whose sending has not started. */
export async function replacePost(actor: Actor, ids: PostIds, input: unknown) {
  const { topic, post } = await requirePost(actor, ids);
  const { draft, projectIds } = await read(actor, topic, input, post);
  await changePost(post.id, UNSTARTED, async (tx, before) => {
    const saved = await tx.post.update({ where: { id: post.id }, data: columnsOf(actor, draft, before) });
    if (draft.send === "now") await requireNews(tx, saved);
    await setProjects(tx, post.id, projectIds);
  });
  return describePost(post.id);
}
