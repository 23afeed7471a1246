import { readManifests } from "@/lib/manifests";
import { paced } from "@/lib/platform/in-turn";
import type { Listed } from "../dependencies/set-dependencies";

export type StackFile = Parameters<typeof readManifests>[0][number];

/** What some files say, in the form in which it is stored. It asks nobody. */
export async function readFiles(given: StackFile[]) {
  const { dependencies, ...rest } = await paced(() => readManifests(given));
  return {
    ...rest,
    dependencies: dependencies.map((row): Listed => ({
      ...row,
      version: row.version ?? "",
      range: row.range ?? null,
    })),
  };
}

export type StackFiles = Awaited<ReturnType<typeof readFiles>>;
