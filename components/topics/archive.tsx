"use client";

import { BookOpen } from "lucide-react";
import { Section } from "@/components/dashboard/page-frame";
import { useCall } from "@/components/dashboard/use-call";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Chart } from "@/components/ui/chart";
import { EmptyState } from "@/components/ui/empty-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, WideCell } from "@/components/ui/table";
import type { ArchiveFigures } from "@/lib/newsletters/archive/archive-figures";
import type { TopicView } from "@/lib/newsletters/topics/view-topic";
import { figure } from "@/lib/utils/figures";
import { TopicPage, useTopicPaths } from "./frame";

const dayFormat = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

const duration = (seconds: number) =>
  seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;

export function Archive({ topic, figures: { days, posts } }: { topic: TopicView; figures: ArchiveFigures }) {
  const { api } = useTopicPaths(topic.id);
  const { call, pending } = useCall();
  if (!topic.archive) {
    return (
      <TopicPage topic={topic}>
        <Card>
          <EmptyState
            icon={BookOpen}
            title="The archive is off"
            text="Turn it on, and anyone can read every post that has gone out, past ones too. You then see views and read time here."
          >
            <Button disabled={pending} onClick={() => call("PATCH", api, { archive: true })}>
              Make the archive public
            </Button>
          </EmptyState>
        </Card>
      </TopicPage>
    );
  }
  const points = days.map(({ day, views }) => ({ views, label: dayFormat.format(new Date(day)) }));
  return (
    <TopicPage
      topic={topic}
      actions={
        <ButtonLink href={topic.url} variant="secondary">
          Open the archive
        </ButtonLink>
      }
    >
      <Section
        title="The last 30 days"
        description="Counted with no cookie or address, so a second visit is a second view."
      >
        <Chart points={points} series={[{ key: "views", name: "Views", colour: "var(--color-accent)" }]} />
      </Section>
      {posts.length > 0 && (
        <Table
          label="Posts in the archive"
          head={
            <>
              <th>Post</th>
              <th className="max-sm:hidden">Sent</th>
              <th className="text-right">Views</th>
              <th className="text-right">Average read</th>
            </>
          }
        >
          {posts.map(({ id, title, sentAt, views, readSeconds }) => (
            <tr key={id} className="whitespace-nowrap">
              <WideCell>
                <a href={`${topic.url}/posts/${id}`} className="font-medium text-ink hover:underline">
                  {title}
                </a>
              </WideCell>
              <td className="text-muted max-sm:hidden">
                <RelativeTime time={sentAt} />
              </td>
              <td className="text-right tabular-nums">{figure(views)}</td>
              <td className="text-right tabular-nums">
                {readSeconds === null ? "–" : duration(readSeconds)}
              </td>
            </tr>
          ))}
        </Table>
      )}
    </TopicPage>
  );
}
