import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { TopicList } from "@/components/topics/topic-list";
import { listTopics } from "@/lib/newsletters/topics/list-topics";

export const metadata = { title: "Newsletters" };

export default async function NewslettersPage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  return <TopicList {...await orNotFound(listTopics(actor, workspaceId, await props.searchParams))} />;
}
