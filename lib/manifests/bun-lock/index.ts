import { looksLikeJson, parseRelaxedJson } from "../common/json";
import { declared, readSpec, splitAt } from "../common/npm";
import { lockedRows } from "../common/npm-lock";
import { membersOf } from "../common/npm-workspaces";
import { entriesOf, fieldsOf, listOf, textOf, unknownVersion } from "../common/values";
import { baseName, MANIFEST_LIMITS, type Format } from "../manifest";

/** Bun leaves out this address, and no other. */
const NPM = "https://www.npmjs.org";

export const bunLock: Format = {
  id: "bun-lock",
  title: "Bun lockfile",
  isNamed: (path) => baseName(path) === "bun.lock",
  isShaped: (file) =>
    looksLikeJson(file) &&
    file.text.includes('"lockfileVersion"') &&
    /"workspaces"\s*:\s*\{\s*""/.test(file.text),

  read(file, upload) {
    const { lockfileVersion, workspaces, packages } = parseRelaxedJson(file);
    if (!/^"?[0-3]"?$/.test(JSON.stringify(lockfileVersion)))
      throw unknownVersion(file, "lockfileVersion", lockfileVersion, "0 to 3");

    // A workspace's own copy of a package is listed under the workspace's name.
    const direct = new Set(
      entriesOf(workspaces).flatMap(([folder, workspace]) => {
        const owner = textOf(fieldsOf(workspace).name).slice(0, MANIFEST_LIMITS.characters);
        return [...declared(workspace).keys()].map((name) =>
          folder && `${owner}/${name}` in fieldsOf(packages) ? `${owner}/${name}` : name,
        );
      }),
    );
    const rows = lockedRows(
      entriesOf(packages).map(([key, entry]) => {
        const [id, url] = listOf(entry).map(textOf);
        return { package: readSpec(...splitAt(id || key)), direct: direct.has(key), url: url || NPM };
      }),
    );
    return { rows, covers: membersOf(file, upload, Object.keys(fieldsOf(workspaces))) };
  },
};
