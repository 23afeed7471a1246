import { boundsOf, boundsOfRange } from "../common/bounds";
import { WHY } from "../common/rows";
import { parseToml, tableAt, workspaceRoot } from "../common/toml";
import { entriesOf, fieldsOf, textOf, type Fields } from "../common/values";
import { baseName, brokenFile, type Format, type Row } from "../manifest";

const TABLES = [
  "dependencies",
  "dev-dependencies",
  "dev_dependencies",
  "build-dependencies",
  "build_dependencies",
];

function whyNotFromCrates({ path, git, registry = "crates-io", "registry-index": index }: Fields) {
  if (path !== undefined) return WHY.local;
  if (git) return WHY.git;
  return registry !== "crates-io" || index ? WHY.registry : undefined;
}

function rowOf(key: string, written: unknown, root: Fields): Row {
  const entry = fieldsOf(written).workspace ? tableAt(root, "workspace.dependencies")[key] : written;
  if (entry === undefined)
    return { name: key, reason: "It is inherited from the workspace. Send the workspace's Cargo.toml too." };
  const fields = fieldsOf(entry);
  const name = textOf(fields.package) || key;
  const reason =
    whyNotFromCrates(fields) ?? whyNotFromCrates(fieldsOf(tableAt(root, "patch.crates-io")[name]));
  if (reason) return { name, reason };
  const range = textOf(fields.version ?? entry).trim();
  // A bare version is a caret range, and `=1.2` leaves the patch open.
  const bounds = /^=\s*\d+\.\d+\.\d/.test(range) ? boundsOf("crates", range) : boundsOfRange("crates", range);
  return { source: "crates", name, ...bounds, direct: true };
}

export const cargoToml: Format = {
  id: "cargo-toml",
  title: "Cargo.toml",
  isNamed: (path) => baseName(path) === "Cargo.toml",
  isShaped: ({ text }) =>
    /^\[(?:package|workspace)\]/m.test(text) && /^\[(?:[\w-]+[.-])?dependencies[\].]|^members = /m.test(text),
  read(file, upload) {
    const top = parseToml(file);
    if (![...TABLES, "package", "project", "workspace", "target"].some((table) => table in top))
      throw brokenFile(file, "It has neither [package] nor [workspace].");
    const root = parseToml(workspaceRoot(file, upload, "workspace") ?? file);
    const holders = [top, ...Object.values(tableAt(top, "target")), top.workspace].map(fieldsOf);
    const entries = holders.flatMap((holder) => TABLES.flatMap((table) => entriesOf(holder[table])));
    return { rows: entries.map(([key, written]) => rowOf(key, written, root)) };
  },
};
