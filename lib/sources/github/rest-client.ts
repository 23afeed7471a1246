import { z } from "zod";
import { config } from "@/lib/platform/config";
import type { Budget, Meter, ProjectFacts } from "../source";
import { lenientList, tagName, upstreamText, upstreamTime, webUrl } from "../common/upstream-text";
import { ask, budgets, errorText, Refused } from "./api";
import { Empty, Overloaded, parseReply, Unavailable } from "./failures";
import { inPath } from "../common/names";

const repository = z.object({
  id: z.number(),
  full_name: upstreamText(140),
  html_url: webUrl,
  private: z.boolean(),
  description: upstreamText(500).nullish(),
  stargazers_count: z.int32().nullish(),
  archived: z.boolean().nullish(),
});

const listedRepository = repository.extend({ fork: z.boolean().nullish() });

const release = z.object({
  tag_name: tagName,
  name: upstreamText(255).nullish(),
  body: upstreamText(125_000).nullish(),
  html_url: webUrl,
  draft: z.boolean().default(false),
  prerelease: z.boolean().default(false),
  published_at: upstreamTime.nullish(),
  assets: lenientList(z.object({ updated_at: upstreamTime })).default([]),
});

const comparison = z.object({
  commits: lenientList(z.object({ commit: z.object({ message: upstreamText(300) }) })),
  files: lenientList(z.object({ filename: upstreamText(300) })).default([]),
});

const folderEntry = z.object({ type: z.string(), name: upstreamText(255), size: z.number(), sha: z.hex() });

const blob = z.object({ content: z.string() }).transform(({ content }) => Buffer.from(content, "base64"));

const tag = z.object({ name: tagName }).transform(({ name }): RestTag => ({ name }));

const tagRef = z
  .object({
    ref: z
      .string()
      .transform((ref) => ref.replace("refs/tags/", ""))
      .pipe(tagName),
    object: z.object({ sha: upstreamText(64) }),
  })
  .transform(({ ref, object }): RestTag => ({ name: ref, sha: object.sha }));

// Not lenient, as an entry that is passed over would take its dependencies with it.
const tree = z.object({
  sha: z.hex(),
  truncated: z.boolean(),
  tree: z.array(
    z.object({
      path: z.string(),
      mode: z.string(),
      type: z.string(),
      sha: z.hex(),
      size: z.number().default(0),
    }),
  ),
});
export type Tree = z.output<typeof tree>;

/** Only the list of refs gives the `sha`: the list of tags has another one for an annotated tag. */
type RestTag = { name: string; sha?: string };
export type RestRelease = z.output<typeof release>;

export interface Page<Body> {
  /** Null when it has not changed since the given ETag. */
  body: Body | null;
  etag: string | undefined;
  hasNext: boolean;
  redirected: boolean;
}

export function restClient(budget: Budget, meter: Meter) {
  async function get<Schema extends z.ZodType>(path: string, schema: Schema, etag?: string) {
    const reply = await ask(budget, meter, { url: config().GITHUB_API_URL + path, etag });
    const { status, headers, redirected } = reply;
    if (status === 200 || status === 304) {
      return {
        body: status === 200 ? parseReply(schema, reply.text) : null,
        etag: headers.get("etag") ?? etag,
        hasNext: /rel="next"/.test(headers.get("link") ?? ""),
        redirected,
      } satisfies Page<z.output<Schema>>;
    }
    if (status === 404 || status === 410) throw Unavailable.gone();
    if (status === 451 || /access blocked/i.test(errorText(reply))) {
      throw new Unavailable("blocked", "GitHub has blocked access to the repository.");
    }
    // An organisation's IP allow list or single sign-on shuts out tokens, but not the public.
    if (status === 403 && budget !== budgets.anonymous)
      throw new Refused("The token may not read this repository.");
    if (status === 409) throw new Empty("The repository is empty.");
    const Failure = status === 502 || status === 504 ? Overloaded : Error;
    throw new Failure(`GitHub answered ${status}.`);
  }

  return {
    /** `path` is `repos/{name}` or `repositories/{id}`. A private repository answers as a missing one. */
    async facts(path: string, etag?: string): Promise<Page<ProjectFacts>> {
      const page = await get(`/${path}`, repository, etag);
      const { body } = page;
      if (body?.private) throw Unavailable.gone();
      return {
        ...page,
        body: body && {
          upstreamId: String(body.id),
          name: body.full_name,
          url: body.html_url,
          description: body.description ?? null,
          stars: body.stargazers_count ?? null,
          archived: body.archived ?? false,
        },
      };
    },
    releases: (name: string, query: string, etag?: string) =>
      get(`/repos/${name}/releases?${query}`, lenientList(release), etag),
    repositories: (path: string) => get(`/${path}`, lenientList(listedRepository)),
    release: (name: string, tag: string) => get(`/repos/${name}/releases/tags/${inPath(tag)}`, release),
    compare: (name: string, base: string, head: string) =>
      get(`/repos/${name}/compare/${inPath(base)}...${inPath(head)}`, comparison),
    folder: (name: string, path: string) =>
      get(`/repos/${name}/contents/${inPath(path)}`, lenientList(folderEntry).catch([])),
    tree: (name: string, which: string, etag?: string) =>
      get(`/repos/${name}/git/trees/${which}`, tree, etag),
    blob: (name: string, sha: string) => get(`/repos/${name}/git/blobs/${sha}`, blob),
    allTags: (name: string, prefix = "") =>
      get(`/repos/${name}/git/matching-refs/tags/${inPath(prefix)}`, lenientList(tagRef)),
    tags: (name: string, query: string, etag?: string) =>
      get(`/repos/${name}/tags?${query}`, lenientList(tag), etag),
  };
}

export type RestClient = ReturnType<typeof restClient>;
