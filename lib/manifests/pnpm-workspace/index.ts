import { fromRange, readSpec } from "../common/npm";
import { catalogsOf } from "../common/npm-workspaces";
import { entriesOf, textOf } from "../common/values";
import { parseYaml } from "../common/yaml";
import { baseName, type Format } from "../manifest";

export const pnpmWorkspace: Format = {
  id: "pnpm-workspace",
  title: "pnpm workspace",
  isNamed: (path) => baseName(path) === "pnpm-workspace.yaml",
  isShaped: ({ text }) => /^catalogs?:\n|^packages:\n *- /m.test(text) && !/^(?:services|jobs):/m.test(text),

  read(file, upload) {
    const catalogs = catalogsOf(parseYaml(file)[0]);
    // A manifest or the lockfile says which of a catalog's entries are used.
    if (upload.some(({ format }) => format === "package-json" || format === "pnpm-lock")) return { rows: [] };
    const specs = [...catalogs.values()].flatMap(entriesOf);
    return { rows: specs.map(([name, spec]) => fromRange(readSpec(name, textOf(spec)))) };
  },
};
