import type { Project } from "@/lib/platform/db";
import type { NewEvent } from "./compare";

type News = Pick<NewEvent, "kind" | "subject" | "episode"> & { release?: object };

/** A version is owed once, whether it first shows as a tag, a prerelease or a release. */
export function deliveryKey(
  project: Pick<Project, "source" | "name" | "upstreamId">,
  { kind, subject, episode, release }: News,
) {
  const news = release && kind !== "rebuilt" ? subject : `${subject} ${kind} ${episode ?? ""}`;
  return `${project.source}:${project.upstreamId ?? project.name}:${news}`;
}
