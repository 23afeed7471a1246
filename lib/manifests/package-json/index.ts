import { looksLikeJson, parseJson } from "../common/json";
import { allows, declared, fromRange, readSpec, WORKSPACE, workspaceGlobs } from "../common/npm";
import { catalogsOf } from "../common/npm-workspaces";
import { folderOf, nearest } from "../common/paths";
import { oncePerFile, textOf } from "../common/values";
import { parseYaml } from "../common/yaml";
import { baseName, RANGE_PARTS, spend, type Format, type ManifestFile } from "../manifest";

const ownCatalogs = oncePerFile((file) => {
  if (file.format === "pnpm-workspace") return catalogsOf(parseYaml(file)[0]);
  const manifest = parseJson(file);
  return new Map([...catalogsOf(manifest), ...catalogsOf(manifest.workspaces)]);
});

const hasWorkspaces = oncePerFile((file) => workspaceGlobs(parseJson(file)).length > 0);

/** What the other files of its monorepo tell of a manifest. */
function monorepoOf(file: ManifestFile, upload: ManifestFile[]) {
  const manifests = upload.filter(({ format }) => format === "package-json");
  const roots = nearest(file, manifests.filter(hasWorkspaces), "package-json");
  const folder = roots[0] && folderOf(roots[0]);
  const members = manifests
    .filter((other) => folder !== undefined && other.path.startsWith(folder) && !hasWorkspaces(other))
    .map(parseJson);
  const [holder = file] = [...nearest(file, upload, "pnpm-workspace"), ...roots];
  return {
    versions: new Map(members.map(({ name, version }) => [name, textOf(version)])),
    catalogs: ownCatalogs(holder),
  };
}

export const packageJson: Format = {
  id: "package-json",
  title: "package.json",
  isNamed: (path) => baseName(path) === "package.json",
  isShaped: (file) =>
    looksLikeJson(file) &&
    /"(?:d|devD|peerD|optionalD)ependencies"\s*:\s*\{\s*(?:\}|"[^"]*"\s*:\s*")/.test(file.text) &&
    !/"(?:bomFormat|spdxVersion)"/.test(file.text),

  read(file, upload) {
    const { versions, catalogs } = monorepoOf(file, upload);

    const wants = [...declared(parseJson(file))];
    spend(file, wants.length * RANGE_PARTS);

    const rows = wants.map(([name, spec]) => {
      // npm and Yarn link a workspace's package wherever its version fits.
      const own = versions.get(name);
      if (own !== undefined && allows(spec, own)) return { name, reason: WORKSPACE };
      if (!spec.startsWith("catalog:")) return fromRange(readSpec(name, spec));
      const listed = textOf(catalogs.get(spec.slice("catalog:".length).trim() || "default")?.[name]);
      const wanted = readSpec(name, listed);
      return fromRange(listed ? wanted : { ...wanted, range: spec });
    });
    return { rows };
  },
};
