// Files that include, constrain or are compiled from each other describe one environment.
import { posix } from "node:path";
import { folderOf } from "../common/paths";
import { baseName, MANIFEST_LIMITS, type ManifestFile } from "../manifest";
import { parseRequirements } from "./lines";

export interface Member {
  file: ManifestFile;
  family: Member[];
  /** Another file names it after `-c`. */
  constrains: boolean;
  /** Its `.in` file is in the upload. */
  hasInput: boolean;
  /** What it includes that is not in the upload. */
  missing: string[];
}

function join(one: Member, other: Member) {
  if (one.family === other.family) return;
  const [small, large] = [one.family, other.family].sort((a, b) => a.length - b.length);
  for (const member of small!) (member.family = large!).push(member);
}

export function familiesOf(files: ManifestFile[]) {
  const members = files.map((file): Member => ({
    file,
    family: [],
    constrains: false,
    hasInput: false,
    missing: [],
  }));
  for (const member of members) member.family.push(member);
  const byPath = new Map(members.map((member) => [member.file.path, member]));

  for (const member of members) {
    const { file } = member;
    const folder = folderOf(file);
    // Files that are dropped one by one have lost their folders.
    const find = (path: string) =>
      path.length > MANIFEST_LIMITS.characters
        ? undefined
        : [posix.join(folder, path), path, folder + baseName(path)]
            .map((each) => byPath.get(each))
            .find((found) => found && found !== member);

    const { entries, includes } = parseRequirements(file);
    for (const { path, isConstraint } of includes) {
      const found = find(path);
      if (found) join(member, found);
      else member.missing.push(path);
      if (found && isConstraint) found.constrains = true;
    }
    const inputs = new Set(entries.flatMap(({ via }) => via.filter((each) => each.startsWith("-r "))));
    for (const found of [...inputs].map((via) => find(via.slice("-r ".length))))
      if (found) join(member, found);

    const input = file.path.endsWith(".txt") && byPath.get(file.path.replace(/txt$/, "in"));
    member.hasInput = !!input;
    if (input) join(member, input);
  }
  return new Set(members.map(({ family }) => family));
}
