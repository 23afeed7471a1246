import { Rss } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";

const day = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

export const SentOn = ({ time }: { time: Date }) => (
  <time dateTime={time.toISOString()} className="whitespace-nowrap text-muted">
    {day.format(time)}
  </time>
);

interface PastPostsProps {
  topicId: number;
  page: number;
  items: { id: number; title: string; sentAt: Date }[];
  hasMore: boolean;
}

export function PastPosts({ topicId, page, items, hasMore }: PastPostsProps) {
  const path = `/newsletters/${topicId}`;
  return (
    <section className="grid grid-cols-1 gap-3">
      <div className="flex items-center justify-between">
        <h2 className="text-base font-semibold text-ink">Past posts</h2>
        <a
          href={`${path}/feed.xml`}
          className="flex items-center gap-1.5 rounded-xs text-muted hover:text-ink"
        >
          <Rss /> Feed
        </a>
      </div>
      <Card className="overflow-hidden">
        {items.length === 0 && <p className="p-6 text-center text-muted">No posts here yet.</p>}
        <ul className="divide-y">
          {items.map(({ id, title, sentAt }) => (
            <li key={id}>
              <a
                href={`${path}/posts/${id}`}
                className="flex justify-between gap-4 px-4 py-3 -outline-offset-2 hover:bg-wash/50"
              >
                <strong>{title}</strong> <SentOn time={sentAt} />
              </a>
            </li>
          ))}
        </ul>
      </Card>
      <div className="flex justify-end gap-2">
        {page > 1 && (
          <ButtonLink href={`${path}?page=${page - 1}`} variant="secondary" size="small">
            Newer
          </ButtonLink>
        )}
        {hasMore && (
          <ButtonLink href={`${path}?page=${page + 1}`} variant="secondary" size="small">
            Older
          </ButtonLink>
        )}
      </div>
    </section>
  );
}
