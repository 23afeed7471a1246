import { json } from "node:stream/consumers";
import { z } from "zod";
import { fromNow, MINUTE, now } from "@/lib/platform/clock";
import { HttpFailure } from "@/lib/platform/http";
import type { Body, Get, Package } from "../common/registry/registry";
import { licenceOf } from "../common/registry/licence";
import { pickRepository } from "../common/registry/repository-link";
import { lenient, lenientList, tagName, upstreamText, upstreamTime } from "../common/upstream-text";
import { findServices } from "./services";

const MOST_PAGES = 200;
const ALL_PAGES_WITHIN = 2 * MINUTE;
/** What nuget.org links to when a package brings a licence file in place of an expression. */
const OWN_LICENCE = /nuget\.org\/packages\/[^/]+\/[^/]+\/license$|aka\.ms\/deprecateLicenseUrl$/i;

/** Its message is optional, and so is the package to use instead. */
const warning = z
  .object({ message: lenient(z.string()), alternatePackage: lenient(z.object({ id: z.string() })) })
  .transform(
    ({ message, alternatePackage: other }) => message || (other ? `Use ${other.id} instead.` : "Deprecated."),
  );

const catalogEntry = z.object({
  id: lenient(z.string()),
  version: tagName,
  listed: lenient(z.boolean()),
  published: lenient(upstreamTime),
  description: lenient(upstreamText(500)),
  licenseExpression: lenient(z.string()),
  licenseUrl: lenient(z.string()),
  deprecation: lenient(warning),
});

const leaves = lenientList(z.object({ catalogEntry }).transform((leaf) => leaf.catalogEntry));
const page = z.object({ items: leaves });
const index = z.object({
  items: z.array(z.object({ "@id": z.string(), items: leaves.optional() })),
});

/** From 128 versions up, the index only points to its pages. */
async function readEntries(body: Body, get: Get) {
  const { origin } = new URL((await findServices(get)).registrations);
  const deadline = fromNow(ALL_PAGES_WITHIN);
  const { items: listed } = index.parse(await json(body));
  if (listed.length > MOST_PAGES)
    throw new HttpFailure("too_large", `The package has more than ${MOST_PAGES} pages of versions.`);
  const pages = [];
  for (const { "@id": url, items } of listed) {
    if (!items && new URL(url).origin !== origin)
      throw new HttpFailure("unreachable", "A page of its versions is on another host.");
    if (!items && now() > deadline)
      throw new HttpFailure(
        "timeout",
        `Its versions took over ${ALL_PAGES_WITHIN / MINUTE} minutes to read.`,
      );
    pages.push(items ?? page.parse(await get(url, json)).items);
  }
  return pages.flat();
}

export async function readRegistration(body: Body, name: string, get: Get): Promise<Package> {
  const entries = await readEntries(body, get);
  const url = `https://www.nuget.org/packages/${name.toLowerCase()}`;
  const versions = entries.map(
    ({ version, listed, published, deprecation, licenseExpression, licenseUrl = "" }) => {
      // Build metadata is no part of a version's identity.
      const tag = version.split("+")[0]!;
      // Unlisting moves the date to 1900.
      const isUnlisted = listed === false || published?.getUTCFullYear() === 1900;
      return {
        tag,
        url: `${url}/${encodeURIComponent(tag)}`,
        publishedAt: isUnlisted ? null : published,
        withdrawn: isUnlisted,
        deprecated: deprecation,
        licence:
          licenceOf(licenseExpression) ??
          (OWN_LICENCE.test(licenseUrl) ? "SEE LICENSE IN the package" : undefined),
      };
    },
  );
  return { url, name: entries.at(-1)?.id, description: entries.at(-1)?.description, versions };
}

const nuspec = z.object({
  package: z.object({
    metadata: z.object({
      repository: lenient(z.object({ url: z.string() })),
      projectUrl: lenient(z.string()),
    }),
  }),
});

export function readNuspec(document: unknown) {
  const metadata = nuspec.safeParse(document).data?.package.metadata;
  return { repository: pickRepository([metadata?.repository?.url], [metadata?.projectUrl]) };
}
