import { readSpec, splitAt } from "../common/npm";
import { membersOf } from "../common/npm-workspaces";
import { entriesOf, fieldsOf, textOf, unknownVersion } from "../common/values";
import { parseYaml } from "../common/yaml";
import type { ManifestFile } from "../manifest";
import { readEntries } from "./entries";

const NEWEST = 10;

/** Before Yarn 4, a range has `npm:` before it in a key but not in a list of dependencies. */
const pattern = (name: string, spec: string) => `${name}@${spec.replace(/^npm:/, "").split("::", 1)[0]}`;

export function readBerry(file: ManifestFile, upload: ManifestFile[]) {
  const [lock] = parseYaml(file);
  const version = textOf(fieldsOf(lock?.__metadata).version);
  if (!(Number(version) >= 1 && Number(version) <= NEWEST))
    throw unknownVersion(file, "__metadata.version", version, `1 to ${NEWEST}`);

  const entries = entriesOf(lock)
    .filter(([key]) => key !== "__metadata")
    .map(([key, value]) => {
      const { resolution, dependencies } = fieldsOf(value);
      const [name, reference] = splitAt(textOf(resolution) || splitAt(key)[0]);
      return {
        patterns: key.split(",").map((each) => pattern(...splitAt(each.trim()))),
        package: readSpec(name, reference),
        needs: entriesOf(dependencies).map(([name, spec]) => pattern(name, textOf(spec))),
        resolved: new URLSearchParams(reference.split("::")[1]).get("__archiveUrl") ?? "",
        folder: /^workspace:(.+)/.exec(reference)?.[1] ?? "",
      };
    });
  const workspaces = entries.filter(({ folder }) => folder);
  const asked = workspaces.flatMap(({ needs }) => needs);
  const folders = workspaces.map(({ folder }) => folder);
  return { rows: readEntries(file, entries, asked), covers: membersOf(file, upload, folders) };
}
