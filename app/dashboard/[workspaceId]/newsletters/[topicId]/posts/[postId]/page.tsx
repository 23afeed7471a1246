import { idIn, orNotFound } from "@/app/dashboard/viewer";
import { Composer } from "@/components/posts/composer";
import { Report } from "@/components/posts/report";
import { TIME_ZONES } from "@/lib/calendar/time";
import { countAudience } from "@/lib/newsletters/posts/finish";
import { listRecipients } from "@/lib/newsletters/posts/list-recipients";
import { viewFigures } from "@/lib/newsletters/posts/view-figures";
import { viewPost } from "@/lib/newsletters/posts/view-posts";
import { topicViewer, type TopicPageProps } from "../../topic-viewer";

export const metadata = { title: "Post" };

export default async function Post(props: TopicPageProps<{ postId: string }>) {
  const { actor, topic } = await topicViewer(props);
  const ids = { topicId: topic.id, postId: idIn((await props.params).postId) };
  const post = await orNotFound(viewPost(actor, ids));
  if (!post.startedAt) {
    const audience = await countAudience(actor, topic.id);
    return <Composer key={post.id} topic={topic} start={post} audience={audience} timeZones={TIME_ZONES} />;
  }
  const [figures, recipients] = await orNotFound(
    Promise.all([viewFigures(actor, ids), listRecipients(actor, ids, await props.searchParams)]),
  );
  return <Report topic={topic} post={post} figures={figures} recipients={recipients} />;
}
