// https://docs.github.com/rest/repos/contents, for folders, and https://docs.github.com/rest/git/blobs
import { hash } from "node:crypto";
import type { Reply } from "../http";
import type { Repo } from "./repo";

export const blobSha = (text: string) => hash("sha1", `blob ${Buffer.byteLength(text)}\0${text}`);

function blobBody(text: string) {
  const content = Buffer.from(text).toString("base64").replace(/.{60}/g, "$&\n");
  return { sha: blobSha(text), size: Buffer.byteLength(text), encoding: "base64", content };
}

function entriesOf({ files }: Repo, folder: string) {
  const start = folder && `${folder}/`;
  const entries = [...files]
    .filter(([path]) => path.startsWith(start))
    .map(([path, text]) => {
      const [name, ...deeper] = path.slice(start.length).split("/");
      const about = deeper.length
        ? { type: "dir", size: 0, sha: hash("sha1", start + name) }
        : { type: "file", size: Buffer.byteLength(text), sha: blobSha(text) };
      return [name, { name, path: start + name, ...about }] as const;
    });
  return [...new Map(entries).values()];
}

/** Undefined for a 404. */
export function readContents(repo: Repo, rest: string): Reply | undefined {
  const sha = /^\/git\/blobs\/(.+)/.exec(rest)?.[1];
  if (sha) {
    const text = [...repo.files.values(), ...repo.formerTexts].find((each) => blobSha(each) === sha);
    return text === undefined ? undefined : { status: 200, body: blobBody(text) };
  }
  const entries = entriesOf(repo, decodeURIComponent(rest.slice("/contents/".length)));
  return entries.length ? { status: 200, body: entries } : undefined;
}
