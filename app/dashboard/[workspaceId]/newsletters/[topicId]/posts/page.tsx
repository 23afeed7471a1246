import { orNotFound } from "@/app/dashboard/viewer";
import { PostList } from "@/components/posts/post-list";
import { listPosts } from "@/lib/newsletters/posts/view-posts";
import { topicViewer, type TopicPageProps } from "../topic-viewer";

export const metadata = { title: "Posts" };

export default async function Posts(props: TopicPageProps) {
  const { actor, topic } = await topicViewer(props);
  const { after } = await props.searchParams;
  const [unsent, started] = await orNotFound(
    Promise.all([
      listPosts(actor, topic.id, { show: "unsent", limit: 100 }),
      listPosts(actor, topic.id, { show: "started", after }),
    ]),
  );
  return <PostList topic={topic} unsent={after ? [] : unsent.items} started={started} />;
}
