// The notes of many versions at once.
import { MEGABYTE } from "@/lib/platform/http";
import { PAGE } from "../common/list-window";
import { inPath } from "../common/names";
import type { Changelog, ReleasePage, RepositoryQuery } from "../evidence";
import { nullIfUnavailable } from "./failures";
import type { RestClient } from "./rest-client";

/** The likeliest first. */
const CHANGELOGS = ["changelog", "changes", "history", "release-notes", "releases", "news"];
const LARGEST_CHANGELOG = 4 * MEGABYTE;

const rankOf = (file: string) =>
  CHANGELOGS.indexOf(
    file
      .toLowerCase()
      .replace(/\.(?:md|markdown|rst|txt)$/, "")
      .replace("_", "-"),
  );

const publicRepository = async (client: RestClient, { repository, shown }: RepositoryQuery) =>
  shown ?? (await client.facts(`repos/${repository}`)).body!;

export async function readReleases(
  client: RestClient,
  query: RepositoryQuery & { page: number },
): Promise<ReleasePage> {
  const { name, url } = await publicRepository(client, query);
  const { body, hasNext } = await client.releases(name, `per_page=${PAGE}&page=${query.page}`);
  const releases = body!
    .filter(({ draft }) => !draft)
    .map((release) => ({
      tag: release.tag_name,
      notes: release.body ?? "",
      url: release.html_url,
      publishedAt: release.published_at ?? null,
    }));
  return { kind: "releases", name, url, releases, hasNext };
}

export async function readChangelog(
  client: RestClient,
  query: RepositoryQuery & { folders: string[] },
): Promise<Changelog | null> {
  let { shown } = query;
  // A publisher wrote the folder's name, and `..` would lead to another of the API's addresses.
  for (const folder of query.folders.filter((each) => !each.split("/").includes(".."))) {
    const { name, url } = (shown ??= await publicRepository(client, query));
    const listing = await client.folder(name, folder).catch(nullIfUnavailable);
    const [file] = (listing?.body ?? [])
      .filter(({ type, name, size }) => type === "file" && rankOf(name) >= 0 && size <= LARGEST_CHANGELOG)
      .sort((a, b) => rankOf(a.name) - rankOf(b.name));
    if (!file) continue;
    const bytes = (await client.blob(name, file.sha)).body!;
    const path = folder ? `${folder}/${file.name}` : file.name;
    const text = new TextDecoder().decode(bytes).replaceAll("\0", "");
    return {
      kind: "changelog",
      text,
      url: `${url}/blob/HEAD/${inPath(path)}`,
      repositoryUrl: url,
      ref: "HEAD",
    };
  }
  return null;
}
