import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { nextRuns } from "@/lib/calendar/repeat";
import { inWords } from "@/lib/calendar/repeat-words";
import { findChannel, mailsOf, type MailTemplate } from "@/lib/channels";
import type { RoundUp } from "@/lib/channels/content";
import { isAppError, type FieldError } from "@/lib/errors";
import { idSchema, validate } from "@/lib/errors/validate";
import { latestOf, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, type Post } from "@/lib/platform/db";
import { rowKey } from "@/lib/projects/project-name";
import { siteSettings } from "@/lib/site/settings";
import { requireTopic } from "../topics/access";
import { fieldsOf } from "../topics/fields";
import { requirePost } from "./find-post";
import { countAudience, finishOf, finishView } from "./finish";
import {
  anyContent,
  anyTitle,
  checkText,
  hasRoundUp,
  postFields,
  readSchedule,
  type Draft,
} from "./read-draft";
import { roundUpSoFar, sampleRoundUp } from "./round-up";
import { RUNS_SHOWN } from "./view-posts";

export const previewRequest = z
  .object({
    ...postFields,
    title: anyTitle,
    content: anyContent,
    postId: idSchema.optional().describe("The post that is being edited, for its round-up."),
  })
  .meta({ example: { title: "Hello", content: "Hi {{name | there}}" } });

export const previewView = z.object({
  mail: z
    .object({
      to: z.string().describe("The subscriber whose fields it shows."),
      subject: z.string(),
      html: z.string(),
      text: z.string(),
    })
    .nullable(),
  isSample: z
    .boolean()
    .describe("Nothing has shipped for its round-up yet, so that shows the latest releases."),
  repeats: z.string().nullable(),
  runs: z.array(z.iso.datetime()),
  finish: finishView,
  problems: z.array(z.object({ field: z.string(), message: z.string() })),
});

export type Preview = z.output<typeof previewView>;

async function roundUpOf(draft: Draft, post?: Post) {
  if (!hasRoundUp(draft)) return { roundUp: null, isSample: false };
  if (post?.startedAt) return { roundUp: post.roundUp as RoundUp | null, isSample: false };
  const roundUp = post ? await roundUpSoFar(post.seriesId ?? post.id) : [];
  if (roundUp.length || post?.seriesId) return { roundUp, isSample: false };
  // Only what is known already, or every keystroke would be a look-up.
  const OR = draft.projects.map(rowKey);
  const known = await db().project.findMany({ where: { OR, health: "ok" }, select: { id: true } });
  return { roundUp: await sampleRoundUp(known.map(({ id }) => id)), isSample: true };
}

/** What a post would look like and when it would go. It stores nothing, and lists its problems without failing. */
export async function previewPost(actor: Actor, topicId: number, input: unknown): Promise<Preview> {
  const topic = await requireTopic(actor, topicId);
  const { postId, ...draft } = validate(previewRequest, input);
  const post = postId ? (await requirePost(actor, { topicId, postId })).post : undefined;

  const problems: FieldError[] = [];
  function attempt<Result>(check: () => Result) {
    try {
      return { result: check() };
    } catch (error) {
      if (!isAppError(error)) throw error;
      problems.push(...(error.extra.details ?? []));
    }
  }
  const isReadable = draft.content.trim() && (post?.startedAt || attempt(() => checkText(draft, topic)));
  const time = draft.at ? attempt(() => readSchedule(draft))?.result : undefined;
  const rule = draft.repeat && time?.timeZone ? { ...time, repeat: draft.repeat } : null;
  const runs = rule ? nextRuns(rule, now(), RUNS_SHOWN) : time ? [time.scheduledAt] : [];
  const { roundUp, isSample } = await roundUpOf(draft, post);

  async function render() {
    const reader = await db().reader.findFirst({
      where: { topicId, status: "active" },
      orderBy: { id: "asc" },
    });
    const fields = fieldsOf(reader ?? { email: "reader@example.com", fields: {} });
    const content = { kind: "post" as const, ...draft, roundUp, topic, test: false };
    const template = (await findChannel("email")!.render(content, await siteSettings())) as MailTemplate;
    const message = { id: "", to: fields.email!, template: 0, token: "preview", fields };
    const { to, subject, html, text } = mailsOf({ templates: [template], messages: [message] })[0]!;
    return { to, subject, html, text };
  }
  const audience = config().MAIL_DAILY_BUDGET ? await countAudience(actor, topicId) : 0;
  return {
    mail: isReadable ? await render() : null,
    isSample,
    repeats: rule && inWords(rule),
    runs: runs.map((run) => run.toISOString()),
    finish: await finishOf(audience, latestOf(now(), runs[0])),
    problems,
  };
}
