import { z } from "zod";
import { upstreamText, webUrl } from "../common/upstream-text";
import type { Meter } from "../source";
import { queryRepositories } from "./graphql-batches";
import type { Selection } from "./graphql-client";

const NOTES: Selection = {
  fields: (tag) => `isPrivate release(tagName: ${tag}) { description url }`,
  fragments: "",
  connections: 0,
  weight: 2,
};
const notes = z.object({
  isPrivate: z.literal(false),
  release: z.object({ description: upstreamText(125_000).nullish(), url: webUrl }),
});

export async function notesByGraphql(meter: Meter, releases: { name: string; tag: string }[]) {
  const answers = await queryRepositories(
    meter,
    NOTES,
    releases.map(({ name, tag }) => ({ name, argument: tag })),
  );
  return answers.map((answer) => {
    const found = notes.safeParse(answer).data?.release;
    return found ? { notes: found.description ?? "", url: found.url } : null;
  });
}
