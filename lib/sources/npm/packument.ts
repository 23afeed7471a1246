import { z } from "zod";
import { licenceOf } from "../common/registry/licence";
import type { Package, TakenBack } from "../common/registry/registry";
import type { Listed } from "../source";
import { streamJson } from "../common/registry/stream-json";
import { lenient, upstreamText, upstreamTime } from "../common/upstream-text";
import { pageUrl } from "./name";

const address = upstreamText(2000);
const place = z.union([
  address.transform((url) => ({ url, directory: undefined })),
  z.object({ url: address, directory: lenient(upstreamText(255)) }),
]);

const about = z.object({
  description: lenient(upstreamText(500)),
  repository: lenient(z.union([place, z.tuple([place], z.unknown()).transform(([first]) => first)])),
  homepage: lenient(address),
});

const isGiven = z.coerce.boolean().optional();

const manifest = about.extend({
  deprecated: lenient(z.union([z.string(), z.literal(true).transform(() => "Deprecated.")])),
  license: z.unknown().optional(),
  licenses: z.unknown().optional(),
  scripts: lenient(z.object({ preinstall: isGiven, install: isGiven, postinstall: isGiven })),
  gypfile: isGiven,
  hasInstallScript: isGiven,
  dist: lenient(z.object({ attestations: lenient(z.object({ provenance: isGiven })) })),
});

/** Old manifests have `{ type, url }`, or a list of those. */
const licenceNames = (given: unknown) =>
  [given].flat().map((each) => (each && typeof each === "object" && "type" in each ? each.type : each));

const factsOf = ({
  license,
  licenses,
  scripts,
  gypfile,
  hasInstallScript,
  dist,
}: z.output<typeof manifest>) => ({
  licence: licenceOf(licenceNames(license || licenses)),
  // With a `binding.gyp`, npm runs `node-gyp rebuild` though no script says so.
  installScript: [
    scripts?.preinstall,
    scripts?.install,
    scripts?.postinstall,
    gypfile,
    hasInstallScript,
  ].some(Boolean),
  provenance: dist && !!dist.attestations?.provenance,
});

const anyMap = z.record(z.string(), z.unknown()).catch({});
const outline = about.extend({ time: anyMap, "dist-tags": anyMap });

const PATHS = ["$.versions.*", ...Object.keys(outline.shape).map((field) => `$.${field}`)];
const NO_VERSIONS = ["created", "modified", "unpublished"];

/** Reads the full document, as only that has the times and the repository. */
export async function readPackument(
  body: AsyncIterable<Uint8Array>,
  name: string,
): Promise<Package | TakenBack> {
  const manifests = new Map<string, z.output<typeof manifest>>();
  const rest: Record<string, unknown> = {};
  await streamJson(body, PATHS, ([field, version], value) => {
    if (field === "versions") manifests.set(version!, manifest.safeParse(value).data ?? {});
    else rest[field!] = value;
  });
  const { time, "dist-tags": distTags, ...top } = outline.parse(rest);
  if (manifests.size === 0 && time.unpublished) return "withdrawn";

  // An unpublished version leaves its time behind.
  const timed = manifests.size ? Object.keys(time).filter((key) => !NO_VERSIONS.includes(key)) : [];
  const versions = new Map<unknown, Listed & { distTags: string[] }>();
  for (const tag of new Set([...manifests.keys(), ...timed])) {
    const published = manifests.get(tag);
    versions.set(tag, {
      tag,
      url: `${pageUrl(name)}/v/${encodeURIComponent(tag.toWellFormed())}`,
      publishedAt: upstreamTime.safeParse(time[tag]).data,
      withdrawn: !published,
      // `npm deprecate` lifts one by leaving it empty.
      deprecated: published?.deprecated || undefined,
      distTags: [],
      ...(published && factsOf(published)),
    });
  }
  for (const distTag of Object.keys(distTags).sort()) versions.get(distTags[distTag])?.distTags.push(distTag);

  // The top of the document can be that of whichever version was published last.
  const latest = manifests.get(String(distTags.latest));
  const homepage = latest?.homepage ?? top.homepage;
  return {
    url: pageUrl(name),
    description: latest?.description ?? top.description ?? null,
    repository: latest?.repository ?? top.repository ?? (homepage ? { url: homepage } : undefined),
    versions: [...versions.values()],
  };
}
