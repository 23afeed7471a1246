import { json } from "node:stream/consumers";
import { z } from "zod";
import type { Body, Details, Package } from "../common/registry/registry";
import { licenceOf } from "../common/registry/licence";
import { pickRepository } from "../common/registry/repository-link";
import { streamJson } from "../common/registry/stream-json";
import { lenient, tagName, upstreamText, upstreamTime } from "../common/upstream-text";

const links = z.record(z.string(), z.unknown()).catch({});

const repositoryIn = (given: z.output<typeof links>) =>
  pickRepository([given.source_code_uri], [given.homepage_uri, given.changelog_uri, given.bug_tracker_uri]);

const build = z.object({
  number: tagName,
  platform: upstreamText(255).catch("ruby"),
  created_at: lenient(upstreamTime),
  summary: lenient(upstreamText(500)),
  licenses: z.unknown().optional(),
  metadata: links,
});

type Build = z.output<typeof build>;

/** The list has each version once for each platform, the highest first. A yanked one is left out of it. */
export async function readVersions(body: Body, name: string): Promise<Package> {
  const url = `https://rubygems.org/gems/${name}`;
  const earliest = new Map<string, Build>();
  const portable = new Set<string>();
  let highest: Build | undefined;
  await streamJson(body, ["$.*"], (_, value) => {
    const { data } = build.safeParse(value);
    if (!data) return;
    highest ??= data;
    if (data.platform === "ruby") portable.add(data.number);
    const earlier = earliest.get(data.number)?.created_at;
    if (!earlier || (data.created_at && data.created_at < earlier)) earliest.set(data.number, data);
  });
  const versions = [...earliest].map(([tag, { platform, created_at, licenses }]) => ({
    tag,
    // Each build has its own page, and only the portable one's goes by the number alone.
    url: `${url}/versions/${encodeURIComponent(portable.has(tag) ? tag : `${tag}-${platform}`)}`,
    publishedAt: created_at,
    licence: licenceOf(licenses),
  }));
  const repository = repositoryIn(highest?.metadata ?? {});
  return { url, description: highest?.summary, repository, versions };
}

/** Only this has the gemspec's `homepage`. */
export const readGem = async (body: Body): Promise<Details> => ({
  repository: repositoryIn(links.parse(await json(body))),
});
