import { sourceOf } from "@/lib/sources";
import { MANIFEST_LIMITS, type Contents, type Dependency, type Skipped } from "../manifest";

export type Row = Dependency | Skipped;

export const WHY = {
  local: "It is part of this project, or comes from a folder.",
  git: "It comes from a git repository.",
  url: "It comes from a URL.",
  registry: "It comes from another registry, which may be private.",
  missing: "This file is included, but was not sent.",
};

export const isSkipped = (row: Row) => "reason" in row;

/** The name as its source spells it, or null where the source has no such name. */
export const nameIn = (source: string, name: string) =>
  name.length > MANIFEST_LIMITS.characters ? null : sourceOf({ source }).parseName(`${source}:${name}`);

export function contentsOf(rows: Row[]) {
  const contents: Contents = { dependencies: [], skipped: [] };
  for (const row of rows) {
    if (isSkipped(row)) contents.skipped.push(row);
    else if (nameIn(row.source, row.name) === row.name) contents.dependencies.push(row);
    else contents.skipped.push({ name: row.name, reason: "No public package can have this name." });
  }
  return contents;
}

const PUBLIC_REGISTRY =
  /(?<!test\.)\b(?:pypi|python|pytorch|npmjs|maven|apache|rubygems|nuget)\.org\b|\bcrates\.io\b|mirror|\.tuna\./i;

/** Whether an address is that of a public registry, or says that it is a mirror. */
export const isPublicRegistry = (url: string) => PUBLIC_REGISTRY.test(url);
