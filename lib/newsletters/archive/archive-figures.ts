import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { ago, DAY, floorTo } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { requireTopic } from "../topics/access";
import { listArchive } from "./view-archive";

const DAYS = 30;

const reading = { views: z.int(), readSeconds: z.int().nullable().describe("The average time in view.") };

export const archiveFigures = z.object({
  days: z.array(z.object({ day: z.iso.date(), ...reading })).describe(`The last ${DAYS} days, in UTC.`),
  posts: z
    .array(z.object({ id: z.int(), title: z.string(), sentAt: z.iso.datetime(), ...reading }))
    .describe("The newest 20 posts, each over the last year."),
});

export type ArchiveFigures = z.infer<typeof archiveFigures>;

const _sum = { views: true, timed: true, seconds: true } as const;

function readingOf(found?: { _sum: Record<keyof typeof _sum, number | null> }) {
  const { views, timed, seconds } = found?._sum ?? {};
  return { views: views ?? 0, readSeconds: timed ? Math.round((seconds ?? 0) / timed) : null };
}

export async function viewArchiveFigures(actor: Actor, topicId: number): Promise<ArchiveFigures> {
  await requireTopic(actor, topicId);
  const days = Array.from({ length: DAYS }, (_, index) => floorTo(ago((DAYS - 1 - index) * DAY), DAY));
  const { items } = await listArchive({ id: topicId, archive: true });
  const [byDay, byPost] = await Promise.all([
    db().archiveCount.groupBy({ by: "day", _sum, where: { post: { topicId }, day: { gte: days[0] } } }),
    db().archiveCount.groupBy({ by: "postId", _sum, where: { postId: { in: items.map(({ id }) => id) } } }),
  ]);
  return {
    days: days.map((day) => ({
      day: day.toISOString().slice(0, 10),
      ...readingOf(byDay.find((counts) => +counts.day === +day)),
    })),
    posts: items.map(({ id, title, sentAt }) => ({
      id,
      title,
      sentAt: sentAt.toISOString(),
      ...readingOf(byPost.find(({ postId }) => postId === id)),
    })),
  };
}
