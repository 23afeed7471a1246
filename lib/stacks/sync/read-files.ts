import { readManifests } from "@/lib/manifests";
import type { Listed } from "../dependencies/set-dependencies";

export type StackFile = Parameters<typeof readManifests>[0][number];

/** What some files say, in the form in which it is stored. It asks nobody. */
export function readFiles(given: StackFile[]) {
  const { dependencies, ...rest } = readManifests(given);
  return {
    ...rest,
    dependencies: dependencies.map((row): Listed => ({
      ...row,
      version: row.version ?? "",
      range: row.range ?? null,
    })),
  };
}

export type StackFiles = ReturnType<typeof readFiles>;
