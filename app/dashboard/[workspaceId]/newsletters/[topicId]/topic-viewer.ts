import { notFound } from "next/navigation";
import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { requireMember } from "@/lib/accounts/access";
import { topicIdSchema } from "@/lib/errors/validate";
import { viewTopic } from "@/lib/newsletters/topics/view-topic";

export type TopicPageProps<Params = unknown> = WorkspacePageProps<{ topicId: string } & Params>;

/** How every page of a topic starts. The site's topics show in each of an operator's workspaces. */
export async function topicViewer(props: TopicPageProps) {
  const { actor, workspaceId } = await viewer(props);
  const topicId = topicIdSchema.safeParse((await props.params).topicId).data ?? notFound();
  const [topic] = await orNotFound(
    Promise.all([viewTopic(actor, topicId), requireMember(actor, workspaceId)]),
  );
  if (topic.workspaceId && topic.workspaceId !== workspaceId) notFound();
  return { actor, topic };
}
