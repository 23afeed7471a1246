import { json, text } from "node:stream/consumers";
import { z } from "zod";
import type { Body, Details, Package } from "../common/registry/registry";
import { licenceOf } from "../common/registry/licence";
import { pickRepository } from "../common/registry/repository-link";
import { lenient, lenientList, upstreamText, upstreamTime } from "../common/upstream-text";

const entry = z.object({
  name: lenient(z.string()),
  vers: z.string(),
  yanked: lenient(z.boolean()),
  pubtime: lenient(upstreamTime),
});

function readLine(line: string) {
  try {
    return entry.parse(JSON.parse(line));
  } catch {
    return [];
  }
}

/** The index has a JSON object on a line for each version. */
export async function readIndex(body: Body, name: string): Promise<Package> {
  const lines = (await text(body)).split("\n").filter((line) => line.trim());
  const entries = lines.flatMap(readLine);
  if (lines.length > 0 && entries.length === 0) throw new Error("No line is an entry.");
  const url = `https://crates.io/crates/${name}`;
  const versions = entries.map(({ vers, yanked, pubtime }) => ({
    tag: vers,
    url: `${url}/${encodeURIComponent(vers.toWellFormed())}`,
    publishedAt: pubtime,
    withdrawn: yanked,
  }));
  return { name: entries.at(-1)?.name, url, versions };
}

const crateReply = z.object({
  crate: lenient(
    z.object({
      description: lenient(upstreamText(500)),
      repository: lenient(z.string()),
      homepage: lenient(z.string()),
    }),
  ),
  versions: lenientList(
    z.object({ num: z.string(), created_at: upstreamTime, license: lenient(z.string()) }),
  ).catch([]),
});

export async function readCrate(body: Body): Promise<Details> {
  const { crate, versions } = crateReply.parse(await json(body));
  return {
    description: crate?.description?.trim(),
    repository: pickRepository([crate?.repository], [crate?.homepage]),
    facts: new Map(
      versions.map(({ num, created_at, license }) => [
        num,
        { publishedAt: created_at, licence: licenceOf(license) },
      ]),
    ),
  };
}
