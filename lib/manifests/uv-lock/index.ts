import { manifestsOf } from "../common/paths";
import { pythonName, whyNotFromIndex } from "../common/python";
import { isPublicRegistry, publicAmong } from "../common/registries";
import { WHY } from "../common/rows";
import { lockedPackages, lockVersion, parseToml } from "../common/toml";
import { fieldsOf, listOf, textOf, unknownVersion, type Fields } from "../common/values";
import { baseName, brokenFile, cutShort, type Format, type Row } from "../manifest";

/** The entries of a list, and of the lists in tables of groups. */
const entriesIn = (list: unknown, ...groups: unknown[]) =>
  [list, ...groups.flatMap((group) => Object.values(fieldsOf(group)))].flatMap(listOf).map(fieldsOf);

const needsOf = (fields: Fields) =>
  entriesIn(fields.dependencies, fields["optional-dependencies"], fields["dev-dependencies"]);

function requestsOf({ metadata }: Fields) {
  return entriesIn(fieldsOf(metadata)["requires-dist"], fieldsOf(metadata)["requires-dev"]);
}

export const uvLock: Format = {
  id: "uv-lock",
  title: "uv.lock",
  isNamed: (path) => baseName(path) === "uv.lock",
  isShaped: ({ text }) => /^version = \d/m.test(text) && /^source = \{/m.test(text),
  read(file, upload) {
    const top = parseToml(file);
    if (lockVersion(file) !== 1) throw unknownVersion(file, "version", top.version, "1");
    if (top.distribution) throw brokenFile(file, "Lockfiles from before uv 0.3 are not supported.");
    const packages = lockedPackages(file).map((each) => ({ ...each, origin: fieldsOf(each.fields.source) }));

    const manifest = fieldsOf(top.manifest);
    const memberNames = new Set(listOf(manifest.members));
    const members = packages
      .filter(({ name, origin }) => memberNames.has(name) || (origin.editable ?? origin.virtual) === ".")
      .map(({ fields }) => fields);
    // A script, or a workspace's root that is no project, has its requirements here.
    const loose = entriesIn(manifest.requirements, manifest["dependency-groups"]);
    const names = new Set<unknown>(packages.map(({ name }) => name));
    const needed = packages.flatMap(({ fields }) => needsOf(fields)).map(({ name }) => name);
    const missing = [...memberNames, ...needed].find((name) => !names.has(name));
    if (missing) throw cutShort(file, textOf(missing));
    // An entry gives a version only where several are locked.
    const direct = new Set(
      [...loose, ...members.flatMap(needsOf)].map(
        ({ name, version }) => `${textOf(name)} ${textOf(version)}`,
      ),
    );
    const fromNamedIndex = new Set(
      [...loose, ...members.flatMap(requestsOf)]
        .filter(({ index }) => index && !isPublicRegistry(textOf(index)))
        .map(({ name, index }) => `${textOf(name)} ${textOf(index)}`),
    );
    const isPypi = publicAmong(packages.map(({ origin }) => textOf(origin.registry)).filter(Boolean));

    const rows = packages.map(({ name, version, origin }): Row => {
      const index = textOf(origin.registry);
      const isPublic = isPypi(index) && !fromNamedIndex.has(`${name} ${index}`);
      const reason = whyNotFromIndex(origin) ?? (isPublic ? undefined : WHY.registry);
      if (reason) return { name: pythonName(name), reason };
      const isDirect = direct.has(`${name} `) || direct.has(`${name} ${version}`);
      return { source: "pypi", name: pythonName(name), version: version || null, direct: isDirect };
    });
    return { rows, covers: manifestsOf(file, upload, "pyproject") };
  },
};
