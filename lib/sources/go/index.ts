import { json, text } from "node:stream/consumers";
import { z } from "zod";
import { config } from "@/lib/platform/config";
import { MEGABYTE } from "@/lib/platform/http";
import { semver } from "@/lib/versions";
import { listSource } from "../common/registry";
import type { Body, Details, Get, Package } from "../common/registry/registry";
import { lenient, upstreamText } from "../common/upstream-text";
import { isIncompatible, readGoMod } from "./go-mod";
import { escaped, parentsOf, parseName, repositoryOf } from "./name";

const VERSION = /^v\d+\.\d+\.\d+(?:-[\w.-]+)?(?:\+incompatible)?$/;
/** It names a commit that has no tag. */
const PSEUDO_VERSION = /[-.]\d{14}-[a-z\d]+(?:\+incompatible)?$/;

const isTag = (version: string) => !PSEUDO_VERSION.test(version);

const onProxy = (path: string) => `${config().GO_PROXY_URL}/${escaped(path)}`;
const at = (name: string, file: string) => onProxy(`${name}/@v/${file}`);

const info = z.object({
  Version: lenient(z.string().regex(VERSION)),
  Origin: lenient(z.object({ URL: upstreamText(2000), Subdir: lenient(upstreamText(255)) })),
});

/** It has no dates. A version's `.info` has only its commit's, which can be long before the tag. */
export async function readList(body: Body, name: string, get: Get): Promise<Package> {
  const lines = (await text(body)).match(/^\S+/gm) ?? [];
  const listed = lines.filter((line) => VERSION.test(line));
  if (lines.length > 0 && listed.length === 0) throw new Error("No line is a version.");
  const url = `https://pkg.go.dev/${name}`;
  // The list is empty both for a module with no tag yet and for a folder that is no module.
  const latest = listed.some(isTag)
    ? undefined
    : info.safeParse(await get(onProxy(`${name}/@latest`), json)).data?.Version;
  const tags = new Set((latest ? [latest] : listed).filter(isTag));
  return {
    url,
    untagged: !!latest,
    repository: repositoryOf(name),
    versions: [...tags].map((tag) => ({ tag, url: `${url}@${tag}` })),
  };
}

async function readDetails(found: Package & { name: string; newest: string }, get: Get): Promise<Details> {
  const versions = found.versions.map(({ tag }) => tag);
  const compatible = versions.filter((version) => !isIncompatible(version)).sort(semver.compare);
  const latest =
    compatible.findLast((version) => !version.includes("-")) ?? compatible.at(-1) ?? found.newest;
  const goMod = await get(at(found.name, `${latest}.mod`), async (body) =>
    readGoMod(await text(body), versions),
  );
  const about = found.repository ? null : await get(at(found.name, `${latest}.info`), json);
  const origin = info.safeParse(about).data?.Origin;
  return {
    ...goMod,
    ...(origin && { repository: { url: origin.URL, directory: origin.Subdir } }),
  };
}

export const go = listSource({
  id: "go",
  title: "Go",
  ruleOptions: [],
  parseName,
  keyOf: (name) => name,
  versioning: semver,
  limits: { inFlight: 16, requestsPerSecond: 100, maxBytes: 2 * MEGABYTE },
  accept: "text/plain",
  addresses: (name) => [at(name, "list")],
  otherNames: parentsOf,
  read: (body, { name, get }) => readList(body, name, get),
  details: { read: readDetails },
});
