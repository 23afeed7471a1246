// https://docs.github.com/rest/git/trees
import { hash } from "node:crypto";
import type { Reply } from "../http";
import { blobSha } from "./contents";
import { sortedBy, type Repo } from "./repo";
import { failure } from "./rest-bodies";

type Entry = { path: string; mode: string; type: string; sha: string; size?: number };

function leavesOf({ files, links, submodules }: Repo): Entry[] {
  const blobs = (texts: Map<string, string>, mode: string) =>
    [...texts].map(([path, text]) => ({
      path,
      mode,
      type: "blob",
      sha: blobSha(text),
      size: Buffer.byteLength(text),
    }));
  const commits = [...submodules].map((path) => ({
    path,
    mode: "160000",
    type: "commit",
    sha: hash("sha1", path),
  }));
  return sortedBy([...blobs(files, "100644"), ...blobs(links, "120000"), ...commits], ({ path }) => path);
}

/** Adds a folder's tree and those below it to `trees`, each with all that it holds, and returns its hash. */
function addTree(leaves: Entry[], trees: Map<string, Entry[]>) {
  const entries: Entry[] = [];
  for (const name of new Set(leaves.map(({ path }) => path.split("/")[0]!))) {
    const inside = leaves
      .filter(({ path }) => path.startsWith(`${name}/`))
      .map((leaf) => ({ ...leaf, path: leaf.path.slice(name.length + 1) }));
    if (inside.length === 0) {
      entries.push(leaves.find(({ path }) => path === name)!);
      continue;
    }
    const sha = addTree(inside, trees);
    const below = trees.get(sha)!.map((entry) => ({ ...entry, path: `${name}/${entry.path}` }));
    entries.push({ path: name, mode: "040000", type: "tree", sha }, ...below);
  }
  const sha = hash("sha1", JSON.stringify(entries));
  trees.set(sha, entries);
  return sha;
}

/** `which` is a tree's hash, or a name of the default branch. Undefined for a 404. */
export function readTree(repo: Repo, which: string, url: URL): Reply | undefined {
  const leaves = leavesOf(repo);
  if (leaves.length === 0) return failure(409, "Git Repository is empty.");
  const trees = new Map<string, Entry[]>();
  const root = addTree(leaves, trees);
  const sha = ["HEAD", "main"].includes(which) ? root : which;
  const entries = trees
    .get(sha)
    ?.filter(({ path }) => url.searchParams.has("recursive") || !path.includes("/"));
  if (!entries) return undefined;
  const { treeLimit } = repo;
  return {
    status: 200,
    body: { sha, tree: entries.slice(0, treeLimit), truncated: entries.length > treeLimit },
  };
}
