// Everything that can be wrong with a post is found here, before any of it is stored.
import { z } from "zod";
import { fieldNames, ROUND_UP } from "@/emails/fields";
import { nextRun, repeatSchema } from "@/lib/calendar/repeat";
import { isTimeZone, readTime, ZONE_HINT } from "@/lib/calendar/time";
import { invalidField } from "@/lib/errors";
import { renderPostBody } from "@/lib/markdown";
import { ago, MINUTE, now } from "@/lib/platform/clock";
import type { PostFormat, Topic } from "@/lib/platform/db";
import { projectName } from "@/lib/projects/project-name";
import { knownFields } from "../topics/fields";

const MAX_CONTENT = 90_000;
const MAX_PROJECTS = 100;

export const anyTitle = z
  .string("Give it a subject.")
  .max(250, "Use at most 250 characters.")
  .regex(/^\P{Cc}*$/u, "Use one line of plain text.");
export const anyContent = z
  .string("Write something first.")
  .max(MAX_CONTENT, `Use at most ${MAX_CONTENT.toLocaleString("en")} characters.`)
  .regex(/^[^\0]*$/, "Use plain text.");

export const postFields = {
  title: anyTitle.regex(/\S/, "Give it a subject.").describe("The subject. It may hold personal fields."),
  content: anyContent.regex(/\S/, "Write something first."),
  format: z
    .enum(["markdown", "html", "verbatim"], "Choose markdown, html or verbatim.")
    .default("markdown")
    .describe("`verbatim` is HTML without the layout, whose one field is `#{username}`."),
  send: z
    .enum(["no", "now", "at"], "Choose no, now or at.")
    .default("no")
    .describe("Keep it as a draft, send it now, or send it `at` its time."),
  at: z.string().max(50).nullish().describe("A local time in `timeZone`, or an ISO time with an offset."),
  timeZone: z.string(ZONE_HINT).refine(isTimeZone, ZONE_HINT).nullish(),
  repeat: repeatSchema.nullish().describe("Makes it a series that starts `at`."),
  approval: z.boolean().default(false).describe("Whether a series' issues wait as drafts."),
  projects: z
    .array(projectName)
    .max(MAX_PROJECTS, `A round-up has at most ${MAX_PROJECTS} projects.`)
    .default([])
    .describe("Those whose releases fill `{{releases}}` in a series."),
};

export const postRequest = z.strictObject(postFields).meta({
  example: { title: "What is new in May", content: "Hi {{name | there}},\n\nWe shipped **dark mode**." },
});

export type Draft = z.output<typeof postRequest>;

type Text = { title: string; content: string; format: PostFormat };

export const hasRoundUp = ({ content, format }: Text) => fieldNames(content, format).includes(ROUND_UP);

function readBody({ content, format }: Text) {
  try {
    const body = renderPostBody(content, format === "markdown");
    if (!body.cut) return body;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw invalidField("content", "Its markup is too large, or nested too deeply.");
}

export function checkText(post: Text, topic: Pick<Topic, "fields">) {
  for (const part of ["title", "content"] as const) {
    const known = [...knownFields(topic), ...(part === "content" ? [ROUND_UP] : [])];
    const unknown = fieldNames(post[part], post.format).find((name) => !known.includes(name));
    if (unknown !== undefined)
      throw invalidField(part, `There is no field {{${unknown}}}. The fields are: ${known.join(", ")}.`);
  }
  const { text, html } = readBody(post);
  if (!text && !/<img\b/i.test(post.content + html))
    throw invalidField("content", "There is nothing in it for a reader to see.");
}

/** An issue takes its rule and its projects from its series. */
export function checkRoundUp(draft: Draft, isIssue: boolean) {
  if (isIssue) {
    if (draft.repeat || draft.projects.length)
      throw invalidField("repeat", "This is one issue. Change its series instead.");
  } else if (hasRoundUp(draft)) {
    if (!draft.repeat) throw invalidField("content", "Only a post that repeats can hold {{releases}}.");
    if (!draft.projects.length) throw invalidField("projects", "Name the projects to round up.");
  } else if (draft.projects.length) {
    throw invalidField("content", "Put {{releases}} where the projects' releases are to go.");
  }
}

/** The post's time as it is stored, and when it next goes. A series runs next after `runsAfter`. */
export function readSchedule({ send, at, timeZone, repeat }: Draft, runsAfter = now()) {
  if (repeat && send === "now") throw invalidField("send", "A post that repeats is sent at its times.");
  if (repeat && !timeZone) throw invalidField("timeZone", ZONE_HINT);
  if (!at && (repeat || send === "at")) throw invalidField("at", "Choose a date and a time.");
  if (at && send === "now") throw invalidField("at", "A post that is sent now takes no time.");
  if (!at) return { localTime: null, timeZone: null, scheduledAt: now() };

  const { at: first, ...time } = readTime("at", at, timeZone ?? undefined);
  if (repeat) return { ...time, scheduledAt: nextRun({ ...time, repeat }, runsAfter) };
  // A form takes a time to the minute, and this minute is not past.
  if (send === "at" && first < ago(MINUTE))
    throw invalidField("at", `That time has passed in ${time.timeZone}.`);
  return { ...time, scheduledAt: first };
}
