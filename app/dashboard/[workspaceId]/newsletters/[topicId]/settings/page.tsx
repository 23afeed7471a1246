import { TopicPage } from "@/components/topics/frame";
import { TopicSettings } from "@/components/topics/settings";
import { topicViewer, type TopicPageProps } from "../topic-viewer";

export const metadata = { title: "Topic settings" };

export default async function TopicSettingsPage(props: TopicPageProps) {
  const { topic } = await topicViewer(props);
  return (
    <TopicPage topic={topic}>
      <TopicSettings topic={topic} />
    </TopicPage>
  );
}
