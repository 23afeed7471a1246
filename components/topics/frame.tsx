"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Page } from "@/components/dashboard/page-frame";
import { Tabs } from "@/components/dashboard/tabs";
import { useWorkspace } from "@/components/dashboard/workspace";
import type { TopicView } from "@/lib/newsletters/topics/view-topic";

const TABS = [
  { path: "posts", label: "Posts" },
  { path: "subscribers", label: "Subscribers" },
  { path: "archive", label: "Archive" },
  { path: "settings", label: "Settings" },
];

/** The paths of a topic's pages (`base`) and of its calls (`api`). */
export function useTopicPaths(topicId: number) {
  return { base: `${useWorkspace().base}/newsletters/${topicId}`, api: `/api/v1/topics/${topicId}` };
}

interface TopicPageProps {
  topic: TopicView;
  actions?: ReactNode;
  children: ReactNode;
}

export function TopicPage({ topic, actions, children }: TopicPageProps) {
  const { base } = useTopicPaths(topic.id);
  const here = usePathname();
  const tabs = TABS.map(({ path, label }) => {
    const href = `${base}/${path}`;
    return { href, label, current: here.startsWith(href) };
  });
  return (
    <Page title={topic.name} description={topic.description} actions={actions}>
      <Tabs label="Topic" tabs={tabs} />
      {children}
    </Page>
  );
}
