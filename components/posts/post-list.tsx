"use client";

import { PenLine, Repeat } from "lucide-react";
import Link from "next/link";
import { Pager } from "@/components/dashboard/filters";
import { PageLink } from "@/components/dashboard/page-link";
import { TopicPage, useTopicPaths } from "@/components/topics/frame";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, WideCell } from "@/components/ui/table";
import type { PostSummary } from "@/lib/newsletters/posts/view-posts";
import type { TopicView } from "@/lib/newsletters/topics/view-topic";
import { figure } from "@/lib/utils/figures";
import { useRefresh } from "./use-refresh";
import { inZone, PostBadge } from "./words";

function Row({ post, href }: { post: PostSummary; href: string }) {
  const { title, repeats, scheduledAt, startedAt, timeZone } = post;
  const time = startedAt ?? scheduledAt;
  const plan =
    repeats ?? (!startedAt && scheduledAt && timeZone && `${inZone(scheduledAt, timeZone)}, ${timeZone}`);
  return (
    <tr>
      <WideCell>
        <Link prefetch={false} href={href} className="font-medium text-ink hover:underline">
          {title}
        </Link>
        {plan && <span className="block truncate text-small text-muted">{plan}</span>}
      </WideCell>
      <td className="text-right whitespace-nowrap tabular-nums max-sm:hidden">
        {post.status === "sent" && figure(post.recipients)}
      </td>
      <td className="text-muted max-sm:hidden sm:min-w-32">{time && <RelativeTime time={time} />}</td>
      <td className="sm:min-w-36">
        <PostBadge post={post} />
      </td>
    </tr>
  );
}

interface PostListProps {
  topic: TopicView;
  unsent: PostSummary[];
  started: { items: PostSummary[]; next: string | null };
}

export function PostList({ topic, unsent, started }: PostListProps) {
  const base = `${useTopicPaths(topic.id).base}/posts`;
  const all = [...unsent, ...started.items];
  useRefresh(all);
  const actions = (
    <>
      <PageLink href={`${base}/new?start=round-up`}>
        <Repeat /> New round-up
      </PageLink>
      <PageLink href={`${base}/new`} variant="primary">
        <PenLine /> New post
      </PageLink>
    </>
  );
  const table = (label: string, posts: PostSummary[], counted: boolean) =>
    posts.length > 0 && (
      <Table
        label={label}
        head={
          <>
            <th>{label}</th>
            <th className="max-sm:hidden">
              {counted ? "Recipients" : <span className="sr-only">Recipients</span>}
            </th>
            <th className="max-sm:hidden">When</th>
            <th>Status</th>
          </>
        }
      >
        {posts.map((post) => (
          <Row key={post.id} post={post} href={`${base}/${post.id}`} />
        ))}
      </Table>
    );

  return (
    <TopicPage topic={topic} actions={all.length > 0 && actions}>
      {all.length === 0 && (
        <Card>
          <EmptyState
            icon={PenLine}
            title="No posts yet"
            text="Write one and send it now or later. Or set up a round-up, which fills itself with what your projects shipped."
          >
            {actions}
          </EmptyState>
        </Card>
      )}
      {table("Drafts and scheduled", unsent, false)}
      {table("Sent", started.items, true)}
      <Pager next={started.next} />
    </TopicPage>
  );
}
