import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { holdView, readHolds } from "@/lib/delivery-log/hold";
import { DAY, floorTo, HOUR, now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db, type PostCount } from "@/lib/platform/db";
import { requirePost, type PostIds } from "./find-post";
import { finishOf, finishView } from "./finish";

const MOST_POINTS = 72;

export const figuresView = z.object({
  recipients: z.int(),
  outcomes: z
    .object({
      pending: z.int(),
      sent: z.int().describe("Accepted by the provider, with no word since."),
      delivered: z.int(),
      bounced: z.int(),
      complained: z.int(),
      failed: z.int(),
      unknown: z.int().describe("The post may or may not have gone."),
      cancelled: z.int().describe("Unsubscribed or suppressed by their turn, or the post was cancelled."),
    })
    .describe("Each recipient is in exactly one."),
  unsubscribed: z.int().describe("By the link in this post."),
  opened: z.int(),
  clicked: z.int(),
  isReported: z
    .boolean()
    .describe(
      "Whether Resend's webhook is set up, without which there are no deliveries, bounces, opens or clicks.",
    ),
  step: z.enum(["hour", "day"]),
  points: z.array(z.object({ at: z.iso.datetime(), sent: z.int(), opened: z.int(), clicked: z.int() })),
  hold: holdView.nullable().describe("Why what is pending waits, beyond its turn."),
  finish: finishView,
});

export type Figures = z.output<typeof figuresView>;

type Count = Pick<PostCount, "outcome" | "count"> & { at: number };

const sumOf = (counts: Count[], ...outcomes: string[]) =>
  counts.reduce((sum, { outcome, count }) => sum + (outcomes.includes(outcome) ? count : 0), 0);

/** By the hour, or by the day once that is too many. It starts with the sending. */
function timeline(counts: Count[]) {
  const times = counts.map(({ at }) => at);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const step = last - first < MOST_POINTS * HOUR ? HOUR : DAY;
  const from = floorTo(new Date(first), step).getTime();
  const length = counts.length && Math.min(MOST_POINTS, Math.floor((last - from) / step) + 1);
  const points = Array.from({ length }, (_, index) => {
    const start = from + index * step;
    const within = counts.filter(({ at }) => at >= start && at < start + step);
    return {
      at: new Date(start).toISOString(),
      sent: Math.max(0, sumOf(within, "sent", "delivered", "bounced", "complained")),
      opened: sumOf(within, "opened"),
      clicked: sumOf(within, "clicked"),
    };
  });
  return { step: step === HOUR ? ("hour" as const) : ("day" as const), points };
}

type Row = Record<"expanded" | "queued" | "ahead" | "unsubscribed", number> & { counts: Count[] | null };

export async function viewFigures(actor: Actor, ids: PostIds): Promise<Figures> {
  const { post } = await requirePost(actor, ids);
  // One statement, so that the parts add up while mail is going.
  const [row] = await db().$queryRaw<Row[]>`
    SELECT recipients AS expanded,
      (SELECT COUNT(*)::int FROM "Delivery" WHERE "postId" = post.id AND status IN ('queued', 'sealed')) AS queued,
      (SELECT COUNT(*)::int FROM "Reader" WHERE "topicId" = post."topicId" AND status = 'active'
        AND id > post."expandedTo" AND id <= post."lastReaderId") AS ahead,
      (SELECT COUNT(*)::int FROM "Reader" WHERE "topicId" = post."topicId" AND status <> 'active'
        AND "endedByPostId" = post.id) AS unsubscribed,
      (SELECT json_agg(json_build_object('outcome', outcome, 'count', count, 'at', extract(epoch FROM hour) * 1000))
        FROM "PostCount" WHERE "postId" = post.id) AS counts
    FROM "Post" post WHERE id = ${post.id}`;
  const { expanded, queued, ahead, unsubscribed } = row!;
  const counts = row!.counts ?? [];
  const settled = {
    pending: post.status === "cancelled" ? queued : queued + ahead,
    sent: sumOf(counts, "sent"),
    delivered: sumOf(counts, "delivered"),
    bounced: sumOf(counts, "bounced"),
    complained: sumOf(counts, "complained"),
    failed: sumOf(counts, "failed"),
    unknown: sumOf(counts, "unknown"),
  };
  const recipients = expanded + ahead;
  const isGoing = post.status === "sending" && settled.pending > 0;
  return {
    recipients,
    outcomes: {
      ...settled,
      cancelled: Object.values(settled).reduce((rest, part) => rest - part, recipients),
    },
    unsubscribed,
    opened: sumOf(counts, "opened"),
    clicked: sumOf(counts, "clicked"),
    isReported: !!config().RESEND_WEBHOOK_SECRET,
    ...timeline(counts),
    hold: isGoing ? (await readHolds())({ channel: "email" }) : null,
    finish: isGoing ? await finishOf(settled.pending, now()) : null,
  };
}
