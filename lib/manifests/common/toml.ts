import { parse, TomlError } from "smol-toml";
import { brokenFile, MANIFEST_LIMITS, shown, spendOn, type ManifestFile } from "../manifest";
import { above } from "./paths";
import { fieldsOf, isFields, listOf, oncePerFile, textOf, type Fields } from "./values";

export const parseToml = oncePerFile((file): Fields => {
  spendOn(file, /[\n,{.]/g);
  // A header opens a table, and so does each dot in a key. The parser keeps much about each.
  spendOn(file, /\[+|\.(?=[\w.-]{1,256} ?[=\]])/g, 4);
  try {
    return parse(file.text, { maxDepth: MANIFEST_LIMITS.depth, integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The message goes on to quote the file, which may hold a credential.
    const cause = /: (.*)/.exec(error.message)![1]!;
    throw brokenFile(file, `This is not valid TOML: ${shown(cause)}.`, error.line);
  }
});

/** A lockfile's own `version`, which its tool writes as a number. */
export function lockVersion(file: ManifestFile) {
  const { version } = parseToml(file);
  if (typeof version !== "string") return version;
  throw brokenFile(file, "The version at the top must be a number, with no quotes round it.");
}

const valueAt = (top: unknown, path: string) =>
  path.split(".").reduce((value, key) => fieldsOf(value)[key], top);

/** The table at a dotted path, or an empty one. */
export const tableAt = (top: Fields, path: string) => fieldsOf(valueAt(top, path));

/** A lockfile's `[[package]]` tables. */
export function lockedPackages(file: ManifestFile) {
  return listOf(parseToml(file).package).map((entry, index) => {
    const fields = fieldsOf(entry);
    if (textOf(fields.name)) return { name: textOf(fields.name), version: textOf(fields.version), fields };
    const headers = file.text.split("\n").flatMap((line, at) => (line === "[[package]]" ? at + 1 : []));
    throw brokenFile(file, "This package has no name.", headers[index]);
  });
}

/** The root of the workspace that a file is in: the file itself, or the closest above it with that table. */
export function workspaceRoot(file: ManifestFile, upload: ManifestFile[], table: string) {
  const isRoot = (each: ManifestFile) => isFields(valueAt(parseToml(each), table));
  return isRoot(file) ? file : above(file, upload, file.format!).find(isRoot);
}
