// Version 1: the installed tree as nested objects, with no word of what the project itself asked for.
import { parseJson } from "../common/json";
import { declared, readSpec } from "../common/npm";
import { lockedRows } from "../common/npm-lock";
import { membersOf } from "../common/npm-workspaces";
import { folderOf } from "../common/paths";
import { entriesOf, fieldsOf, textOf, type Fields } from "../common/values";
import type { ManifestFile } from "../manifest";

interface Copy {
  name: string;
  entry: Fields;
  /** Where what it requires is looked for, the closest first. */
  scopes: Fields[];
}

function flatten(tree: Fields, above: Fields[], copies: Copy[] = []) {
  for (const [name, value] of entriesOf(tree)) {
    const entry = fieldsOf(value);
    const scopes = [fieldsOf(entry.dependencies), ...above];
    copies.push({ name, entry, scopes });
    flatten(scopes[0]!, scopes, copies);
  }
  return copies;
}

const find = (names: Iterable<string>, scopes: Fields[]) =>
  [...names].map((name) => scopes.find((scope) => name in scope)?.[name]);

export function readTree(dependencies: unknown, file: ManifestFile, upload: ManifestFile[]) {
  const top = fieldsOf(dependencies);
  const copies = flatten(top, [top]);
  const linked = new Map(
    copies
      .filter(({ entry }) => textOf(entry.version).startsWith("file:"))
      .map(({ entry, scopes }) => [textOf(entry.version).slice("file:".length), scopes]),
  );
  const covers = membersOf(file, upload, [...linked.keys()]);

  function askedFor(manifest: ManifestFile) {
    const folder = folderOf(manifest).slice(folderOf(file).length, -1);
    return find(declared(parseJson(manifest)).keys(), linked.get(folder) ?? [top]);
  }
  function unrequired() {
    const required = new Set(
      copies.flatMap(({ entry, scopes }) => find(Object.keys(fieldsOf(entry.requires)), scopes)),
    );
    return Object.values(top).filter((entry) => !required.has(entry));
  }

  const hasManifest = covers.some((manifest) => folderOf(manifest) === folderOf(file));
  const direct = new Set([...covers.flatMap(askedFor), ...(hasManifest ? [] : unrequired())]);
  const rows = lockedRows(
    copies.map(({ name, entry }) => ({
      package: readSpec(name, textOf(entry.version)),
      direct: direct.has(entry),
      url: textOf(entry.resolved),
    })),
  );
  return { rows, covers, lacks: hasManifest ? undefined : "package.json" };
}
