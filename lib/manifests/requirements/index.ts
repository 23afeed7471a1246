import { nearest } from "../common/paths";
import { locationRow } from "../common/python";
import { isSkipped, WHY } from "../common/rows";
import { baseName, type Format, type ManifestFile, type Row } from "../manifest";
import { familiesOf, type Member } from "./families";
import { isOption, linesOf, parseRequirements, rowOf, viaPackage } from "./lines";

const NAMED = /(?:requirements|constraints)[\w.-]{0,64}\.(?:txt|in|pip)$/i;
const IN_FOLDER = /(?:^|\/)requirements\/(?!readme|license)[\w.-]+\.(?:txt|in|pip)$/i;
const USUAL =
  /requirements|\.in$|^(?:base|common|main|prod|production|dev|development|local|tests?|docs?|lint|ci)\.txt$/;

function isShaped({ path, text }: ManifestFile) {
  const codes = [...linesOf(text.slice(0, 20_000))].map(({ code }) => code).filter(Boolean);
  const fitting = codes.filter((code) => isOption(code) || rowOf(code));
  // Any list of words would do for bare names.
  const isSure =
    USUAL.test(baseName(path)) || fitting.some((code) => /^-[rc] |^[\w.[\], -]+[=<>~]= ?\d/.test(code));
  return isSure && fitting.length * 2 > codes.length;
}

const isPinned = (row: Row) => isSkipped(row) || (row.version !== null && !row.range);

/** A file's own rows, as direct as it says that they are. */
function rowsOf({ file, constrains, hasInput }: Member): Row[] {
  const { entries } = parseRequirements(file);
  const name = baseName(file.path);
  const isConstraints = /constraints/i.test(name) || (constrains && !/requirements|\.in$/i.test(name));
  const isAnnotated = entries.some(({ via }) => via.length > 0);
  const listed = new Set(entries.map(({ row }) => row.name));
  // What wants a package and is not listed itself is an input file, or the project.
  const isProject = (via: string) => !/^(?:-c|--override) /.test(via) && !listed.has(viaPackage(via));

  return entries.flatMap(({ row, via }) => {
    if (isSkipped(row)) return row;
    if (isAnnotated) return { ...row, direct: via.length === 0 || via.some(isProject) };
    if (isConstraints && !isPinned(row)) return { name: row.name, reason: "It is only a constraint." };
    return { ...row, direct: !isConstraints && !hasInput };
  });
}

const pinnedIn = (rows: Row[]) =>
  new Set(rows.filter((row) => !isSkipped(row) && isPinned(row)).map(({ name }) => name));

/** A range gives way to a pin in another file of its family, and makes that pin direct. */
function readFamily(family: Member[]) {
  const lists = family.map(rowsOf);
  const rows = lists.flat().flatMap((row) => (isSkipped(row) ? [] : row));
  const pinned = pinnedIn(rows);
  const direct = new Set(rows.filter((row) => row.direct).map(({ name }) => name));
  return family.map(({ file, missing }, index) => {
    // In one file, a pin and a range are for different platforms.
    const pinnedHere = pinnedIn(lists[index]!);
    const stays = (row: Row) =>
      isPinned(row) || !pinned.has(row.name) || ("range" in row && pinnedHere.has(row.name));
    const own = lists[index]!.filter(stays).map((row) =>
      isSkipped(row) ? row : { ...row, direct: direct.has(row.name) },
    );
    const unsent = missing.map((path) => ({ name: locationRow(path).name, reason: WHY.missing }));
    return [file, [...own, ...unsent]] satisfies [ManifestFile, Row[]];
  });
}

const readUploads = new WeakMap<ManifestFile[], Map<ManifestFile, Row[]>>();

export const requirements: Format = {
  id: "requirements",
  title: "requirements.txt",
  isNamed: (path) => NAMED.test(path) || IN_FOLDER.test(path),
  isShaped,
  read(file, upload) {
    if (!readUploads.has(upload)) {
      const families = familiesOf(upload.filter(({ format }) => format === file.format));
      readUploads.set(upload, new Map([...families].flatMap(readFamily)));
    }
    const isExport = /^#.{0,500}(?:pyproject\.toml|uv export)|# via .{0,200}pyproject\.toml\)/m.test(
      file.text,
    );
    return {
      rows: readUploads.get(upload)!.get(file)!,
      covers: isExport ? nearest(file, upload, "pyproject") : [],
    };
  },
};
