import { ChevronLeft } from "lucide-react";
import Link from "next/link";
import { useTopicPaths } from "@/components/topics/frame";
import { Badge } from "@/components/ui/badge";
import type { Finish } from "@/lib/newsletters/posts/finish";
import type { PostSummary } from "@/lib/newsletters/posts/view-posts";
import type { TopicView } from "@/lib/newsletters/topics/view-topic";
import { counted, figure } from "@/lib/utils/figures";

const STATUSES = {
  draft: ["Draft", "outline"],
  approval: ["Awaits approval", "accent"],
  scheduled: ["Scheduled", "neutral"],
  series: ["Repeats", "neutral"],
  held: ["Overdue", "danger"],
  sending: ["Sending", "accent"],
  paused: ["Paused", "accent"],
  sent: ["Sent", "good"],
  cancelled: ["Cancelled", "neutral"],
} as const;

export const stateOf = ({ status, seriesId, repeats }: PostSummary) =>
  status === "draft" && seriesId ? "approval" : status === "scheduled" && repeats ? "series" : status;

export function PostBadge({ post }: { post: PostSummary }) {
  const [label, tone] = STATUSES[stateOf(post)];
  return (
    <span className="inline-flex w-max align-middle">
      <Badge tone={tone}>{label}</Badge>
    </span>
  );
}

/** A time in the zone that its post was given, whatever the browser's is. It is joined here, as engines punctuate differently. */
export function inZone(time: string, timeZone: string) {
  const parts = new Intl.DateTimeFormat("en-US", {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
    timeZone,
  }).formatToParts(new Date(time));
  const { weekday, day, month, year, hour, minute } = Object.fromEntries(
    parts.map(({ type, value }) => [type, value]),
  );
  return `${weekday} ${day} ${month} ${year}, ${hour}:${minute}`;
}

export const subscribers = (count: number) => counted(count, "subscriber");

export function finishInWords({ perDay, daysLater, day }: NonNullable<Finish>) {
  const date = inZone(day, "UTC").split(",")[0];
  const end = daysLater
    ? `takes ${daysLater + 1} days and finishes on ${date} (UTC)`
    : "finishes on the day it starts";
  return `The site's mail budget lets ${figure(perDay)} go a day, so sending ${end}.`;
}

/** Goes under a post's heading. */
export function BackToTopic({ topic, post }: { topic: TopicView; post?: PostSummary }) {
  return (
    <span className="flex items-center gap-3">
      <Link
        href={`${useTopicPaths(topic.id).base}/posts`}
        className="-ml-1 flex min-w-0 items-center gap-0.5 hover:text-ink"
      >
        <ChevronLeft /> <span className="truncate">{topic.name}</span>
      </Link>
      {post && <PostBadge post={post} />}
    </span>
  );
}
