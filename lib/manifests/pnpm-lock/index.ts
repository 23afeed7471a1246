import { fromLock, INSTALLED, PATH, readSpec, WORKSPACE } from "../common/npm";
import { contentsOf, type Row } from "../common/rows";
import { membersOf } from "../common/npm-workspaces";
import { entriesOf, fieldsOf, textOf, unknownVersion, type Fields } from "../common/values";
import { parseYaml } from "../common/yaml";
import { baseName, type Format, type ManifestFile } from "../manifest";
import { identify, keyOf, withoutPeers } from "./keys";

/** What the project's own folders ask for. Before version 9, a project without workspaces has no importers. */
function* imports(lock: Fields) {
  for (const importer of Object.values(fieldsOf(lock.importers ?? { ".": lock })).map(fieldsOf))
    for (const section of [...INSTALLED, "configDependencies"])
      for (const [name, value] of entriesOf(importer[section])) {
        const { version = value, specifier = fieldsOf(importer.specifiers)[name] } = fieldsOf(value);
        yield { name, reference: withoutPeers(textOf(version)), specifier: textOf(specifier) };
      }
}

function readDocument(lock: Fields, file: ManifestFile) {
  const major = Number(/^([569])(?:\.\d+)?(?:-inlineSpecifiers)?$/.exec(textOf(lock.lockfileVersion))?.[1]);
  if (!major) throw unknownVersion(file, "lockfileVersion", lock.lockfileVersion, "5, 6 and 9");

  const packages = new Map(
    entriesOf(lock.packages).map(([key, entry]) => [withoutPeers(key), fieldsOf(entry)]),
  );
  const direct = new Set<string>();
  const rows: Row[] = [];
  for (const { name, reference, specifier } of imports(lock)) {
    // For an alias, and for much that is not from the registry, the reference is the whole key.
    const key = [keyOf(name, reference, major), reference].find((key) => packages.has(key));
    if (key) direct.add(key);
    else if (reference.startsWith("link:"))
      rows.push({ name, reason: /^(?:link|file):|^\./.test(specifier) ? PATH : WORKSPACE });
    else rows.push(fromLock(readSpec(name, reference), true));
  }
  for (const [key, entry] of packages) rows.push(fromLock(identify(key, entry, major), direct.has(key)));
  return rows;
}

export const pnpmLock: Format = {
  id: "pnpm-lock",
  title: "pnpm lockfile",
  isNamed: (path) => baseName(path) === "pnpm-lock.yaml",
  isShaped: ({ text }) => /^lockfileVersion:/m.test(text),

  read(file, upload) {
    // Since pnpm 11, a document for pnpm itself and its plug-ins may come before the project's.
    const [first = {}, ...others] = parseYaml(file);
    const documents = [first, ...others];
    const folders = documents.flatMap(({ importers }) => Object.keys(fieldsOf(importers)));
    const rows = documents.flatMap((lock) => readDocument(lock, file));
    return { ...contentsOf(rows), covers: membersOf(file, upload, folders) };
  },
};
