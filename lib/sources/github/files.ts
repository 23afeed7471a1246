import type { FileEntry, Files, FilesQuery } from "../files";
import { asking } from "./asking";
import { Empty, nullIfUnavailable } from "./failures";
import type { RestClient, Tree } from "./rest-client";

/** For a tree that GitHub does not give whole. */
const MOST_REQUESTS = 60;

const KINDS: Record<string, FileEntry["kind"]> = { "120000": "link", "160000": "submodule" };

type Cursor = { id?: string; etag?: string; treeEtag?: string };

const entriesOf = ({ tree }: Tree, folder: string): FileEntry[] =>
  tree
    .filter(({ type }) => type !== "tree")
    .map(({ path, mode, sha, size }) => ({
      path: folder + path,
      kind: KINDS[mode] ?? "file",
      id: sha,
      size,
    }));

/** Where a tree is cut short, its top is read alone, and then each of its folders. Null if that is too much. */
async function walk(client: RestClient, name: string, root: Tree, { isSearched }: FilesQuery) {
  let requests = 0;
  async function below(whole: Tree, folder: string): Promise<FileEntry[] | null> {
    if (!whole.truncated) return entriesOf(whole, folder);
    const top = (await client.tree(name, whole.sha)).body!;
    const folders = top.tree.filter(({ type, path }) => type === "tree" && isSearched(`${folder}${path}/`));
    requests += 1 + folders.length;
    if (top.truncated || requests > MOST_REQUESTS) return null;
    const found = [entriesOf(top, folder)];
    for (const { path, sha } of folders) {
      const entries = await below((await client.tree(name, `${sha}?recursive=1`)).body!, `${folder}${path}/`);
      if (!entries) return null;
      found.push(entries);
    }
    return found.flat();
  }
  return below(root, "");
}

/** By id, which outlasts renames. One that was deleted and made again is found by its name. */
async function readFacts(client: RestClient, name: string, { id, etag }: Cursor) {
  const byId = id ? await client.facts(`repositories/${id}`, etag).catch(nullIfUnavailable) : null;
  return byId ?? client.facts(`repos/${name}`, etag);
}

// The repository's own page comes first, as only it tells a token that it has turned private. Every push changes it.
async function list(client: RestClient, query: FilesQuery) {
  const before: Cursor = query.cursor ?? {};
  const known = query.thorough ? { id: before.id } : before;
  const { body: facts, etag } = await readFacts(client, query.name, known);
  if (!facts) return { kind: "unchanged" as const, name: query.name, cursor: before };

  const { name, upstreamId: id } = facts;
  const root = await client.tree(name, "HEAD?recursive=1", known.treeEtag).catch((error: unknown) => {
    if (!(error instanceof Empty)) throw error;
  });
  const answer = { name, cursor: { id, etag, treeEtag: root?.etag } };
  if (root?.body === null) return { kind: "unchanged" as const, ...answer };
  const entries = root ? await walk(client, name, root.body, query) : [];
  return { kind: "listed" as const, ...answer, entries: entries ?? [], complete: entries !== null };
}

export const files: Files = {
  list: (query, meter) => asking(meter, (client) => list(client, query)),
  read: (name, id, meter) =>
    asking(meter, async (client) => ({
      kind: "file" as const,
      bytes: (await client.blob(name, id)).body!,
    })),
};
