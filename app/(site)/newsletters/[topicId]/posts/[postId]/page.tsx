import type { Metadata } from "next";
import { cache } from "react";
import { nullIfMissing } from "@/app/(site)/missing";
import { NoSuchPage } from "@/components/site/message";
import { Status404 } from "@/components/site/status-404";
import { SentOn } from "@/components/topics/past-posts";
import { ReadingCounter } from "@/components/topics/reading-counter";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { idSchema, topicIdSchema } from "@/lib/errors/validate";
import { viewArchivedPost } from "@/lib/newsletters/archive/view-archive";

interface Props {
  params: Promise<{ topicId: string; postId: string }>;
}

const load = cache(async (topic: string, post: string) => {
  const topicId = topicIdSchema.safeParse(topic).data;
  const postId = idSchema.safeParse(post).data;
  return topicId === undefined || !postId ? null : viewArchivedPost(topicId, postId).catch(nullIfMissing);
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { topicId, postId } = await params;
  return { title: (await load(topicId, postId))?.title };
}

export default async function ArchivedPostPage({ params }: Props) {
  const { topicId, postId } = await params;
  const post = await load(topicId, postId);
  if (!post)
    return (
      <Status404>
        <NoSuchPage />
      </Status404>
    );
  const { topic, title, html, sentAt, ticket } = post;
  const home = `/newsletters/${topic.id}`;
  return (
    <article className="mx-auto grid max-w-2xl grid-cols-1 gap-8 pt-6 sm:pt-12">
      <header>
        <p className="text-muted">
          <a href={home} className="link hover:text-ink">
            {topic.name}
          </a>{" "}
          · <SentOn time={sentAt} />
        </p>
        <h1 className="mt-2 text-3xl font-semibold tracking-tight text-balance text-ink">{title}</h1>
      </header>
      <div
        className="release-notes overflow-x-auto text-base contain-paint [&_h2]:mt-8 [&_h2]:mb-2 [&_h2]:text-xl [&_h2]:font-semibold [&_h2]:text-ink"
        dangerouslySetInnerHTML={{ __html: html }}
      />
      {topic.signUp && (
        <Card className="flex flex-wrap items-center justify-between gap-3 p-4">
          <p>
            Get the next post of <strong>{topic.name}</strong> by email.
          </p>
          <ButtonLink href={home}>Subscribe</ButtonLink>
        </Card>
      )}
      <ReadingCounter ticket={ticket} />
    </article>
  );
}
