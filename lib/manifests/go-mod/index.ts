import { directivesOf, type Directive } from "@/lib/sources/common/go-directives";
import { WHY } from "../common/rows";
import { baseName, brokenFile, spendOn, type Format, type ManifestFile, type Row } from "../manifest";

const MODULE = /^(\S+)\s+(\S+)$/;
const REPLACEMENT = /^(\S+)(?:\s+(v\S+))?\s+=>\s+(?:((?:\.{0,2}[\\/]|\.\.?$|\w:[\\/]).*)|(\S+)\s+(\S+))$/;
const WITHOUT_MODULES = ["module", "go", "toolchain", "godebug", "tool", "ignore", "retract"];

function wordsOf(file: ManifestFile, { verb, text, line }: Directive, form: RegExp, example: string) {
  const words = form.exec(text);
  if (!words) throw brokenFile(file, `Write this as \`${verb} ${example}\`.`, line);
  return words.slice(1);
}

function parse(file: ManifestFile) {
  spendOn(file, /\n/g);
  const { directives, unclosed } = directivesOf(file.text);
  if (unclosed) throw brokenFile(file, "This block is never closed.", unclosed);
  const required: { name: string; version: string; direct: boolean }[] = [];
  const excluded = new Set<string>();
  /** By a module's path and version, or its path alone. Null for a folder. */
  const replaced = new Map<string, { name: string; version: string } | null>();

  for (const directive of directives) {
    const { verb, comment, line } = directive;
    if (verb === "require" || verb === "exclude") {
      const [name = "", version = ""] = wordsOf(file, directive, MODULE, "example.com/name v1.2.3");
      if (verb === "exclude") excluded.add(`${name} ${version}`);
      else required.push({ name, version, direct: !/^\s*indirect\s*(?:;|$)/.test(comment) });
    } else if (verb === "replace") {
      const [old, only, folder, name = "", version = ""] = wordsOf(
        file,
        directive,
        REPLACEMENT,
        "old => new v1.2.3",
      );
      replaced.set(only ? `${old} ${only}` : old!, folder ? null : { name, version });
    } else if (!WITHOUT_MODULES.includes(verb)) throw brokenFile(file, "go.mod has no such directive.", line);
  }
  if (directives.length === 0) throw brokenFile(file, "It has no module line.");
  return { required, excluded, replaced };
}

export const goMod: Format = {
  id: "go-mod",
  title: "go.mod",
  isNamed: (path) => baseName(path) === "go.mod",
  isShaped: ({ text }) => /^module[ \t]+\S/m.test(text) && /^(?:go[ \t]+\d|require[ \t(])/m.test(text),
  read(file) {
    const { required, excluded, replaced } = parse(file);
    const rows = required.map(({ name, version, direct }): Row => {
      const exact = `${name} ${version}`;
      const replacement = replaced.get(replaced.has(exact) ? exact : name);
      if (replacement === null) return { name, reason: WHY.local };
      const used = replacement ?? { name, version };
      // For a branch, a commit or an excluded version, the go command finds a version that the file does not name.
      const isKnown = /^v\d/.test(used.version) && !excluded.has(`${used.name} ${used.version}`);
      return { source: "go", name: used.name, version: isKnown ? used.version : null, direct };
    });
    return { rows };
  },
};
