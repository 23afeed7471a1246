import { findTag } from "@/lib/versions";
import type { Evidence, EvidenceQuery, Tagged, Untagged } from "../evidence";
import { asking } from "./asking";
import { readChangelog, readReleases } from "./past-notes";
import { Empty, nullIfUnavailable, smallerMayWork, Unavailable } from "./failures";
import { inPath } from "../common/names";
import type { RestClient } from "./rest-client";

/** The repository's tags, or enough of them to hold the version's. */
async function readTags(client: RestClient, name: string, query: EvidenceQuery) {
  // The repository was there a moment ago, so a 404 is for the refs alone. The first page of tags then serves.
  async function startingWith(prefix: string) {
    const { body } = await client.allTags(name, prefix).catch(async (error: unknown) => {
      if (error instanceof Unavailable) return client.tags(name, "per_page=100");
      if (error instanceof Empty) return { body: [] };
      throw error;
    });
    return body!.map((tag) => tag.name);
  }
  const holdsIt = (tags: string[]) => findTag(name, query.package, query.version, tags) !== null;

  // A monorepo can have tens of thousands, and most name theirs this way.
  const own = query.package.directory ? await startingWith(`${query.package.name}@`) : [];
  if (holdsIt(own)) return own;
  try {
    return await startingWith("");
  } catch (error) {
    if (!smallerMayWork(error)) throw error;
  }
  const major = query.version.split(".")[0]!;
  const prefixes = [
    query.package.name.split("/").at(-1)!,
    query.package.directory,
    `v${major}.`,
    `${major}.`,
  ];
  for (const prefix of prefixes.filter((each) => each !== null)) {
    const tags = await startingWith(prefix);
    if (holdsIt(tags)) return tags;
  }
  return [];
}

async function find(client: RestClient, query: EvidenceQuery): Promise<Tagged | Untagged> {
  const { name, url } = (await client.facts(`repos/${query.repository}`)).body!;
  const tags = await readTags(client, name, query);
  const tag = findTag(name, query.package, query.version, tags);
  if (!tag) return { kind: "untagged", name };

  const found = await client.release(name, tag).catch(nullIfUnavailable);
  const release = found?.body && !found.body.draft ? found.body : null;
  return {
    kind: "tagged",
    name,
    url,
    tag,
    previousTag: query.previous && findTag(name, query.package, query.previous, tags),
    release: release && { notes: release.body ?? "", url: release.html_url },
    hasReleases: release !== null || (await client.releases(name, "per_page=1")).body!.length > 0,
  };
}

/** Over REST, which needs no token. */
export const evidence: Evidence = {
  find: (query, meter) => asking(meter, (client) => find(client, query)),
  readChanges: ({ name, base, head }, meter) =>
    asking(meter, async (client) => {
      const { commits, files } = (await client.compare(name, base, head)).body!;
      return {
        kind: "changes" as const,
        commits: commits.map(({ commit }) => commit.message.split("\n")[0]!),
        files: files.map(({ filename }) => filename),
      };
    }),
  readReleases: (query, meter) => asking(meter, (client) => readReleases(client, query)),
  readChangelog: (query, meter) => asking(meter, (client) => readChangelog(client, query)),
  compareUrl: (url, base, head) => `${url}/compare/${inPath(base)}...${inPath(head)}`,
};
