import { fillMarks, replaceFields } from "@/emails/fields";
import { markedBody } from "@/emails/post-body";
import type { Issue, RoundUp } from "@/lib/channels/content";
import type { Post, Prisma } from "@/lib/platform/db";

/** Those that have gone out, or are on their way. */
export const PUBLIC_POSTS = { status: { in: ["sending", "sent"] } } satisfies Prisma.PostWhereInput;

export const issueOf = ({ title, content, format, roundUp }: Post): Issue => ({
  title,
  content,
  format,
  roundUp: roundUp as RoundUp | null,
});

/** With each personal field at its default. */
export const publicTitle = ({ title, format }: Pick<Post, "title" | "format">) =>
  replaceFields(title, format, ({ fallback }) => fallback).trim();

/** Safe to put in a page or a feed, and the same for everyone. */
export function renderForArchive(post: Post) {
  const { marks, html } = markedBody(issueOf(post), { asWritten: false });
  return { title: publicTitle(post), html: fillMarks(marks, html, {}) };
}
