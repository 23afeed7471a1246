import { Composer } from "@/components/posts/composer";
import { TIME_ZONES } from "@/lib/calendar/time";
import { countAudience } from "@/lib/newsletters/posts/finish";
import { topicViewer, type TopicPageProps } from "../../topic-viewer";

export const metadata = { title: "New post" };

export default async function NewPost(props: TopicPageProps) {
  const { actor, topic } = await topicViewer(props);
  const start = (await props.searchParams).start === "round-up" ? "round-up" : null;
  return (
    <Composer
      topic={topic}
      start={start}
      audience={await countAudience(actor, topic.id)}
      timeZones={TIME_ZONES}
    />
  );
}
