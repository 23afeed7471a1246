import type { Metadata } from "next";
import { cache } from "react";
import { mailRoute } from "@/app/(site)/mail-route";
import { nullIfMissing } from "@/app/(site)/missing";
import { NoSuchPage } from "@/components/site/message";
import { Status404 } from "@/components/site/status-404";
import { PastPosts } from "@/components/topics/past-posts";
import { SignUpForm, type SignUpState } from "@/components/topics/sign-up-form";
import { MAX_NAME_LENGTH } from "@/lib/accounts/name";
import { idSchema, topicIdSchema } from "@/lib/errors/validate";
import { listArchive } from "@/lib/newsletters/archive/view-archive";
import { viewPublicTopic } from "@/lib/newsletters/topics/public-topic";
import { topicUrl } from "@/lib/newsletters/topics/view-topic";
import { signUpAction } from "./sign-up-action";

interface Props {
  params: Promise<{ topicId: string }>;
  searchParams: Promise<{ page?: unknown; form?: unknown }>;
}

/** How things went for the form on another site. */
const OUTCOMES = new Map<unknown, SignUpState>([
  ["sent", { sent: true }],
  [
    "invalid_input",
    { errors: { email: "That was not an email address. Enter one such as you@example.com." } },
  ],
  ["name", { errors: { name: `Use one line of at most ${MAX_NAME_LENGTH} characters.` } }],
  ["rate_limited", { errors: { email: "Too many requests just now. Try again in a minute." } }],
]);

const load = cache(async (segment: string) => {
  const topicId = topicIdSchema.safeParse(segment).data;
  return topicId === undefined ? null : viewPublicTopic(topicId).catch(nullIfMissing);
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const topic = await load((await params).topicId);
  if (!topic) return {};
  const types = topic.archive ? { "application/atom+xml": `${topicUrl(topic.id)}/feed.xml` } : undefined;
  return { title: topic.name, description: topic.description, alternates: { types } };
}

export default async function TopicPage({ params, searchParams }: Props) {
  const topic = await load((await params).topicId);
  if (!topic)
    return (
      <Status404>
        <NoSuchPage />
      </Status404>
    );
  const query = await searchParams;
  const page = idSchema.max(10_000).catch(1).parse(query.page);
  return (
    <div className="mx-auto grid max-w-xl grid-cols-1 gap-8 pt-6 sm:pt-14">
      <header className="text-center">
        <h1 className="text-3xl font-semibold tracking-tight text-balance text-ink">{topic.name}</h1>
        {topic.description && (
          <p className="mt-3 text-base leading-relaxed text-pretty">{topic.description}</p>
        )}
      </header>
      {topic.signUp && (
        <SignUpForm
          action={signUpAction}
          initial={OUTCOMES.get(query.form) ?? {}}
          topicId={topic.id}
          project={topic.project?.name}
          mail={mailRoute()}
        />
      )}
      {topic.archive && <PastPosts topicId={topic.id} page={page} {...await listArchive(topic, page)} />}
    </div>
  );
}
