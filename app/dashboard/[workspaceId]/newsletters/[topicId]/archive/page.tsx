import { Archive } from "@/components/topics/archive";
import { viewArchiveFigures } from "@/lib/newsletters/archive/archive-figures";
import { topicViewer, type TopicPageProps } from "../topic-viewer";

export const metadata = { title: "Archive" };

export default async function ArchivePage(props: TopicPageProps) {
  const { actor, topic } = await topicViewer(props);
  return <Archive topic={topic} figures={await viewArchiveFigures(actor, topic.id)} />;
}
