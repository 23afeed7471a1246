import { z } from "zod";
import { config } from "@/lib/platform/config";
import { MEGABYTE } from "@/lib/platform/http";
import { mavenVersioning } from "@/lib/versions/maven";
import { listSource } from "../common/registry";
import type { Body, Package } from "../common/registry/registry";
import { lenientList, tagName } from "../common/upstream-text";
import { folderOf, parseName } from "./name";
import { readPom } from "./pom";
import { readXml } from "../common/registry/read-xml";

const oneOrMany = z
  .unknown()
  .transform((value) => [value].flat())
  .pipe(lenientList(tagName));
const metadata = z.object({
  metadata: z
    .object({ versioning: z.object({ versions: z.object({ version: oneOrMany }) }) })
    .transform(({ versioning }) => versioning.versions.version)
    .catch([]),
});

/** Its `release` is merely the last that was uploaded, and it has no dates. */
async function readMetadata(body: Body, name: string): Promise<Package> {
  const tags = new Set(metadata.parse(await readXml(body, { strict: true })).metadata);
  const url = `https://central.sonatype.com/artifact/${name.replace(":", "/")}`;
  return { url, versions: [...tags].map((tag) => ({ tag, url: `${url}/${encodeURIComponent(tag)}` })) };
}

export const maven = listSource({
  id: "maven",
  title: "Maven Central",
  ruleOptions: [],
  parseName,
  keyOf: (name) => name,
  versioning: mavenVersioning,
  limits: { inFlight: 16, requestsPerSecond: 50, maxBytes: 2 * MEGABYTE },
  accept: "application/xml, text/xml",
  blockNotice: /been blocked/,
  addresses: (name) => [`${config().MAVEN_URL}/${folderOf(name)}/maven-metadata.xml`],
  read: (body, { name }) => readMetadata(body, name),
  details: { read: ({ name, newest }, get) => readPom(name, newest, get) },
});
