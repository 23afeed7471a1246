// Docker Hub's own API, which has dates and gives the last pushed first.
import { z } from "zod";
import { config } from "@/lib/platform/config";
import type { HostClient } from "../common/host/client";
import { lenientList, upstreamTime } from "../common/upstream-text";
import { imageTag } from "./registry";

const PAGE_SIZE = 100;
/** It refuses to go further without a login. */
const MAX_PAGES = 10;

const time = upstreamTime.nullish().catch(null);
const tagsPage = z.object({
  count: z.int().optional(),
  next: z.string().nullish(),
  results: lenientList(
    z
      .object({ name: imageTag, tag_last_pushed: time, last_updated: time })
      .transform((item) => ({ tag: item.name, publishedAt: item.tag_last_pushed ?? item.last_updated })),
  ),
});

/** The tags that were pushed since a time, in whole pages; with no time, as many as it gives. */
export async function readHub(client: HostClient, path: string, since?: number) {
  const hub = config().DOCKER_HUB_URL;
  const tags: z.output<typeof tagsPage>["results"] = [];
  for (let number = 1; ; number++) {
    const url = `${hub}/v2/repositories/${path}/tags?ordering=last_updated&page_size=${PAGE_SIZE}&page=${number}`;
    const { count, next, results } = client.json(await client.send(url, { trusted: hub }), tagsPage);
    tags.push(...results);
    const caughtUp = since !== undefined && Number(results.at(-1)?.publishedAt) <= since;
    if (!next || caughtUp || number === MAX_PAGES) return { tags, count, complete: !next, caughtUp };
  }
}
