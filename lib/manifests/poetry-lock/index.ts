import { folderOf, manifestsOf } from "../common/paths";
import { declaredIn } from "../common/pyproject";
import { pythonName, whyNotFromIndex } from "../common/python";
import { publicAmong } from "../common/registries";
import { isSkipped, WHY } from "../common/rows";
import { lockedPackages, parseToml, tableAt } from "../common/toml";
import { fieldsOf, oncePerFile, textOf, unknownVersion } from "../common/values";
import { baseName, brokenFile, type Format, type ManifestFile, type Row } from "../manifest";

const declaredByName = oncePerFile((file) => new Map(declaredIn(file).map((row) => [row.name, row])));

function checkVersion(file: ManifestFile) {
  const { "lock-version": version, "content-hash": hash } = tableAt(parseToml(file), "metadata");
  if (!version && !hash) throw brokenFile(file, "It does not end with [metadata], so it may be cut short.");
  // The first lockfiles have no version.
  if (version && !/^[12]\.\d+$/.test(textOf(version)))
    throw unknownVersion(file, "lock-version", version, "1.x and 2.x");
}

export const poetryLock: Format = {
  id: "poetry-lock",
  title: "poetry.lock",
  isNamed: (path) => baseName(path) === "poetry.lock",
  isShaped: ({ text }) => /^\[\[package\]\]/m.test(text) && /^python-versions = /m.test(text),
  read(file, upload) {
    checkVersion(file);
    const packages = lockedPackages(file).map(({ name, version, fields }) => {
      const { type, url } = fieldsOf(fields.source);
      const needs = Object.keys(fieldsOf(fields.dependencies)).map(pythonName);
      const why = whyNotFromIndex({ [textOf(type)]: true });
      return { name: pythonName(name), version, needs, index: textOf(url), why };
    });
    const covers = manifestsOf(file, upload, "pyproject").filter((each) => folderOf(each) === folderOf(file));
    const declared = covers.map(declaredByName);
    const needed = new Set(packages.flatMap(({ needs }) => needs));
    const isPypi = publicAmong(packages.filter(({ why }) => !why).map(({ index }) => index));

    const rows = packages.map(({ name, version, index, why }): Row => {
      const asked = declared.find((rows) => rows.has(name))?.get(name);
      const isNamedIndex = index !== "" && asked && isSkipped(asked);
      const reason = why ?? (isPypi(index) && !isNamedIndex ? undefined : WHY.registry);
      if (reason) return { name, reason };
      // The lockfile alone does not say what is direct, but what nothing else needs must be.
      const direct = covers.length > 0 ? !!asked : !needed.has(name);
      return { source: "pypi", name, version: version || null, direct };
    });
    return { rows, covers, lacks: covers.length > 0 ? undefined : "pyproject.toml" };
  },
};
