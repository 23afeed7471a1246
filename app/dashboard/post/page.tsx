import { notFound, redirect } from "next/navigation";
import { topicIdSchema } from "@/lib/errors/validate";
import { viewTopic } from "@/lib/newsletters/topics/view-topic";
import { ownWorkspaces } from "@/lib/workspaces/overview";
import { currentActor, idIn, orNotFound } from "../viewer";

/** Where mail about a post links to, since a site's topic is in a different workspace for each operator. */
export default async function FindPost({ searchParams }: { searchParams: Promise<Record<string, string>> }) {
  const actor = await currentActor();
  const given = await searchParams;
  const topic = await orNotFound(viewTopic(actor, topicIdSchema.safeParse(given.topic).data ?? notFound()));
  const workspaceId = topic.workspaceId ?? (await ownWorkspaces(actor))[0]!.id;
  redirect(`/dashboard/${workspaceId}/newsletters/${topic.id}/posts/${idIn(given.post ?? "")}`);
}
