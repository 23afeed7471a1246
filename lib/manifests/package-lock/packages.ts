// Versions 2 and 3: every folder of the installed tree, by its path.
import { declared, PATH, readSpec, WORKSPACE, workspaceGlobs, type Wanted } from "../common/npm";
import { WHY } from "../common/rows";
import { lockedRows } from "../common/npm-lock";
import { membersOf } from "../common/npm-workspaces";
import { fieldsOf, textOf, type Fields } from "../common/values";
import { MANIFEST_LIMITS, type ManifestFile } from "../manifest";

const MODULES = "node_modules/";
const isInstalled = (path: string) => path.startsWith(MODULES) || path.includes(`/${MODULES}`);

/** `a/b/`, `a/` and the top, for `a/b`. */
function upFrom(folder: string) {
  const parts = folder ? folder.split("/", MANIFEST_LIMITS.depth) : [];
  return ["", ...parts.map((_, index) => `${parts.slice(0, index + 1).join("/")}/`)].reverse();
}

/** Told from other linked folders by the fixed start of a glob: `packages/` of `packages/*`. */
function workspacesOf(packages: Fields) {
  const starts = new Set(
    workspaceGlobs(packages[""]).map((glob) => {
      const parts = glob.split("/").filter((part) => part !== "." && part !== "");
      const wild = parts.findIndex((part) => /[*?[{(]/.test(part));
      return [...(wild < 0 ? parts : parts.slice(0, wild)), ""].join("/");
    }),
  );
  const folders = Object.keys(packages).filter(
    (path) => path && path.length <= MANIFEST_LIMITS.characters && !isInstalled(path),
  );
  return folders.filter(
    (folder) => !fieldsOf(packages[folder]).extraneous && upFrom(folder).some((start) => starts.has(start)),
  );
}

/** The copies that Node would find from the project's own folders. */
function directPaths(packages: Fields, folders: string[]) {
  const direct = new Set<string>();
  for (const folder of folders) {
    const places = upFrom(folder).map((above) => above + MODULES);
    for (const name of declared(packages[folder]).keys()) {
      const place = places.find((place) => place + name in packages);
      if (place) direct.add(place + name);
    }
  }
  return direct;
}

export function readPackages(packages: Fields, file: ManifestFile, upload: ManifestFile[]) {
  const workspaces = new Set(workspacesOf(packages));
  const direct = directPaths(packages, ["", ...workspaces]);
  const specs = new Set(Object.values(packages).flatMap((entry) => [...declared(entry).values()]));

  function identify(path: string, entry: Fields): Wanted {
    const name = textOf(entry.name) || path.slice(path.lastIndexOf(MODULES) + MODULES.length);
    const resolved = textOf(entry.resolved);
    if (entry.link) return { name, reason: workspaces.has(resolved) ? WORKSPACE : PATH };
    const origin = readSpec(name, resolved);
    // Any host may be a mirror, so a URL counts against a package only where something asked for that URL.
    const isElsewhere = "reason" in origin && (origin.reason !== WHY.url || specs.has(resolved));
    return isElsewhere ? origin : readSpec(name, textOf(entry.version));
  }

  const rows = lockedRows(
    Object.keys(packages)
      .filter(isInstalled)
      .map((path) => {
        const entry = fieldsOf(packages[path]);
        return { package: identify(path, entry), direct: direct.has(path), url: textOf(entry.resolved) };
      }),
  );
  return { rows, covers: membersOf(file, upload, [...workspaces]) };
}
