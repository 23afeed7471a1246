import { declared, INSTALLED, PATH, WORKSPACE } from "../common/npm";
import { lockedRows } from "../common/npm-lock";
import { membersOf } from "../common/npm-workspaces";
import { entriesOf, fieldsOf, textOf, unknownVersion, type Fields } from "../common/values";
import { parseYaml } from "../common/yaml";
import { baseName, brokenFile, cutShort, type Format, type ManifestFile, type Row } from "../manifest";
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
  function keyFor(name: string, reference: string) {
    // For an alias, and for much that is not from the registry, the reference is the whole key.
    const key = [keyOf(name, reference, major), reference].find((key) => packages.has(key));
    if (!key && /^\/|^\d+\./.test(reference)) throw cutShort(file, name);
    return key;
  }

  const direct = new Set<string>();
  const others: Row[] = [];
  for (const { name, reference, specifier } of imports(lock)) {
    const key = keyFor(name, reference);
    if (key) direct.add(key);
    else if (reference.startsWith("link:"))
      others.push({ name, reason: /^(?:link|file):|^\./.test(specifier) ? PATH : WORKSPACE });
    else others.push({ name, reason: "The lockfile has no entry for it." });
  }
  for (const entry of packages.values())
    for (const [name, reference] of declared(entry, INSTALLED)) keyFor(name, withoutPeers(reference));

  const locked = [...packages].map(([key, entry]) => ({
    package: identify(key, entry, major),
    direct: direct.has(key),
    url: textOf(fieldsOf(entry.resolution).tarball),
  }));
  return [...others, ...lockedRows(locked)];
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
    const { lockfileVersion, packages, snapshots } = documents.at(-1)!;
    if (textOf(lockfileVersion).startsWith("9") && entriesOf(packages).length > 0 && !snapshots)
      throw brokenFile(file, "It does not end with snapshots, so it may be cut short.");
    return { rows, covers: membersOf(file, upload, folders) };
  },
};
