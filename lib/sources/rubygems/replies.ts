import { json } from "node:stream/consumers";
import { z } from "zod";
import type { Body, Details, Package } from "../common/registry/registry";
import { licenceOf } from "../common/registry/licence";
import { pickRepository } from "../common/registry/repository-link";
import type { Listed } from "../source";
import { streamJson } from "../common/registry/stream-json";
import { lenient, tagName, upstreamText, upstreamTime } from "../common/upstream-text";

const links = z.record(z.string(), z.unknown()).catch({});

const repositoryIn = (given: z.output<typeof links>) =>
  pickRepository([given.source_code_uri], [given.homepage_uri, given.changelog_uri, given.bug_tracker_uri]);

const build = z.object({
  number: tagName,
  created_at: lenient(upstreamTime),
  summary: lenient(upstreamText(500)),
  licenses: z.unknown().optional(),
  metadata: links,
});

/** The list has each version once for each platform, the highest first. A yanked one is left out of it. */
export async function readVersions(body: Body, name: string): Promise<Package> {
  const url = `https://rubygems.org/gems/${name}`;
  const versions = new Map<string, Listed>();
  let highest: z.output<typeof build> | undefined;
  await streamJson(body, ["$.*"], (_, value) => {
    const { data } = build.safeParse(value);
    if (!data) return;
    highest ??= data;
    const { number: tag, created_at: publishedAt } = data;
    const earlier = versions.get(tag)?.publishedAt;
    if (earlier && !(publishedAt && publishedAt < earlier)) return;
    versions.set(tag, {
      tag,
      url: `${url}/versions/${encodeURIComponent(tag)}`,
      publishedAt,
      licence: licenceOf(data.licenses),
    });
  });
  const repository = repositoryIn(highest?.metadata ?? {});
  return { url, description: highest?.summary, repository, versions: [...versions.values()] };
}

/** Only this has the gemspec's `homepage`. */
export const readGem = async (body: Body): Promise<Details> => ({
  repository: repositoryIn(links.parse(await json(body))),
});
