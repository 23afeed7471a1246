import { locationRow, pythonName, requirementRow } from "../common/python";
import { oncePerFile } from "../common/values";
import { brokenFile, RANGE_PARTS, spend, spendOn, type Row } from "../manifest";

const OPTION = /^-(?:[rceif]|-[a-z])/;
const INCLUDE = /^(?:-([rc])|--(r)equirement|--(c)onstraint)[\s=]*["']?([^"']+)/;
const EDITABLE = /^(?:-e|--editable)[\s=]*["']?(.+)/;

/** The lines with their continuations joined, each cut into its code and its comment. */
export function* linesOf(text: string) {
  let joined = "";
  for (const [index, line] of text.split("\n").entries()) {
    if (line.endsWith("\\") && !/^\s*#/.test(line)) {
      joined += line.slice(0, -1);
      continue;
    }
    const whole = `${joined}${line} #`;
    const at = whole.search(/(?<=^|\s)#/);
    joined = "";
    yield { code: whole.slice(0, at).trim(), comment: whole.slice(at + 1, -2), number: index + 1 };
  }
}

export const isOption = (code: string) => OPTION.test(code);

/** Options such as `--hash` may follow a requirement. */
export const rowOf = (code: string) => requirementRow(code.split(/\s--/, 1)[0]!.trim());

interface Entry {
  row: Row;
  /** What its `# via` comment lists: packages, and files after `-r` or `-c`. */
  via: string[];
}

export const parseRequirements = oncePerFile((file) => {
  spendOn(file, /[\n,]/g);
  const entries: Entry[] = [];
  const includes: { path: string; isConstraint: boolean }[] = [];
  let isInVia = false;
  // A last line may end in a backslash.
  for (const { code, comment, number } of linesOf(`${file.text}\n`)) {
    const include = INCLUDE.exec(code);
    const editable = EDITABLE.exec(code)?.[1];
    if (include) includes.push({ path: include[4]!, isConstraint: (include[1] ?? include[3]) === "c" });
    else if (code && (editable || !isOption(code))) {
      const row = editable ? editableRow(editable) : rowOf(code);
      if (!row) throw brokenFile(file, "This is not a requirement, such as `name==1.0`.", number);
      spend(file, RANGE_PARTS);
      entries.push({ row, via: [] });
    }
    const heading = /^ via(?: (.*))?$/.exec(comment.trimEnd());
    isInVia = !!heading || (isInVia && !code && comment.startsWith("   "));
    if (!isInVia) continue;
    for (const each of (heading ? (heading[1] ?? "") : comment).split(","))
      if (each.trim()) entries.at(-1)?.via.push(each.trim());
  }
  return { entries, includes };
});

const editableRow = (target: string) => (/^[\w.-]+ ?@ /.test(target) ? rowOf(target) : locationRow(target));

/** The package that an item of a `# via` comment names, without its extras. */
export const viaPackage = (via: string) => pythonName(via.split("[", 1)[0]!);
