import { readManifests } from "@/lib/manifests";
import { sourceOf } from "@/lib/sources";
import { identityOf, type Listed } from "./set-dependencies";

export type StackFile = Parameters<typeof readManifests>[0][number];

/** What some files say, with each name as its source spells it. It asks nobody. */
export function readFiles(given: StackFile[]) {
  const { files, skipped, dependencies: read } = readManifests(given);
  const dependencies = new Map<string, Listed>();
  for (const { source: id, name: written, version, range = null, direct } of read) {
    const source = sourceOf({ source: id });
    const name = source.parseName(`${id}:${written}`);
    if (!name) {
      skipped.push({ name: written, reason: `Not a name that ${source.title} allows.` });
      continue;
    }
    const listed = { source: id, key: source.keyOf(name), name, version: version ?? "", range, direct };
    const twin = dependencies.get(identityOf(listed));
    if (twin) Object.assign(twin, { direct: twin.direct || direct, range: twin.range && range });
    else dependencies.set(identityOf(listed), listed);
  }
  return { files, skipped, dependencies: [...dependencies.values()] };
}

export type StackFiles = ReturnType<typeof readFiles>;
