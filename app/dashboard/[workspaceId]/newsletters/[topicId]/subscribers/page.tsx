import { orNotFound } from "@/app/dashboard/viewer";
import { Subscribers } from "@/components/topics/subscribers";
import { maxFileBytes } from "@/lib/newsletters/imports/upload";
import { listReaderImports } from "@/lib/newsletters/imports/view-imports";
import { listReaders, viewReaderCounts } from "@/lib/newsletters/readers/list-readers";
import { topicViewer, type TopicPageProps } from "../topic-viewer";

export const metadata = { title: "Subscribers" };

export default async function SubscribersPage(props: TopicPageProps) {
  const { actor, topic } = await topicViewer(props);
  const query = await props.searchParams;
  const [page, counts, imports] = await orNotFound(
    Promise.all([
      listReaders(actor, topic.id, query),
      viewReaderCounts(actor, topic.id),
      listReaderImports(actor, topic.id),
    ]),
  );
  return (
    <Subscribers
      topic={topic}
      page={page}
      counts={counts}
      imports={imports.items.filter(({ finishedAt }, at) => at === 0 || !finishedAt)}
      maxFileBytes={maxFileBytes()}
    />
  );
}
