import { looksLikeJson, parseJson } from "../common/json";
import { isFields, unknownVersion } from "../common/values";
import { baseName, type Format } from "../manifest";
import { readPackages } from "./packages";
import { readTree } from "./tree";

export const packageLock: Format = {
  id: "package-lock",
  title: "npm lockfile",
  isNamed: (path) => ["package-lock.json", "npm-shrinkwrap.json"].includes(baseName(path)),
  isShaped: (file) => looksLikeJson(file) && file.text.includes('"lockfileVersion"'),

  read(file, upload) {
    const { lockfileVersion, packages, dependencies } = parseJson(file);
    if (!/^"?[1-3]"?$/.test(JSON.stringify(lockfileVersion)))
      throw unknownVersion(file, "lockfileVersion", lockfileVersion, "1 to 3");
    return isFields(packages) ? readPackages(packages, file, upload) : readTree(dependencies, file, upload);
  },
};
