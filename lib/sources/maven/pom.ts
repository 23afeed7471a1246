import { z } from "zod";
import { config } from "@/lib/platform/config";
import { readXml } from "../common/registry/read-xml";
import type { Details, Get } from "../common/registry/registry";
import { licenceOf } from "../common/registry/licence";
import { pickRepository } from "../common/registry/repository-link";
import { lenient, upstreamText } from "../common/upstream-text";
import { folderOf, parseName } from "./name";

const MOST_PARENTS = 2;

/** One with a property in it would take all of Maven to work out. */
const link = lenient(
  z
    .string()
    .refine((url) => !url.includes("${"))
    .transform((url) => url.replace(/^scm:\w+:/, "")),
);

const named = z.object({ name: lenient(z.string()) }).transform(({ name }) => name?.replace(/\s+/g, " "));

const pom = z.object({
  project: z.object({
    description: lenient(
      z
        .string()
        .transform((text) => text.replace(/\s+/g, " "))
        .pipe(upstreamText(500)),
    ),
    url: link,
    licenses: lenient(z.object({ license: z.union([named.transform((one) => [one]), z.array(named)]) })),
    scm: lenient(z.object({ url: link, connection: link, developerConnection: link })),
    parent: lenient(z.object({ groupId: z.string(), artifactId: z.string(), version: z.string() })),
  }),
});

export async function readPom(name: string, version: string, get: Get, depth = 0): Promise<Details | null> {
  const [folder, artifact] = [encodeURIComponent(version), name.split(":")[1]];
  const url = `${config().MAVEN_URL}/${folderOf(name)}/${folder}/${artifact}-${folder}.pom`;
  // A published POM never changes, so one that is not well formed is not worth asking for again.
  const project = pom.safeParse(await get(url, (body) => readXml(body, { strict: false }))).data?.project;
  if (!project) return null;
  const { description, scm, parent } = project;
  const repository = pickRepository([scm?.url, scm?.connection, scm?.developerConnection], [project.url]);
  // A parent of another version is some organisation's, and its repository is not this artifact's.
  const parentName = parent?.version === version && parseName(`maven:${parent.groupId}:${parent.artifactId}`);
  const asksParent = !repository && parentName && depth < MOST_PARENTS;
  const inherited = asksParent ? await readPom(parentName, version, get, depth + 1) : null;
  const licence = licenceOf(project.licenses?.license);
  return {
    description,
    repository: repository ?? inherited?.repository,
    facts: licence ? new Map([[version, { licence }]]) : inherited?.facts,
  };
}
