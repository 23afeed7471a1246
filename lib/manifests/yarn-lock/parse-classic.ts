// The format is frozen, and has three kinds of line. Yarn's own parser takes 350 ms for 5,000 packages.
import { unknownVersion } from "../common/values";
import { brokenFile, spendOn, type ManifestFile } from "../manifest";

export interface Block {
  line: number;
  patterns: string[];
  version?: string;
  resolved?: string;
  needs: string[];
}

const HEADING = /^\S.*:$/;
const SECTION = /^ {2}"?(\w+)"?:$/;
const PAIR = /^( {2}| {4,})("[^"]*"|[^\s"]+) +("[^"]*"|[^\s"]+)$/;

const unquoted = (text: string) => (text.startsWith('"') ? text.slice(1, -1) : text);

export function parseClassic(file: ManifestFile) {
  const version = /^# yarn lockfile v(\d+)/m.exec(file.text)?.[1];
  if (version && version !== "1") throw unknownVersion(file, "Lockfile version", version, "v1 and Berry's");

  spendOn(file, /[\n,]/g);

  const blocks: Block[] = [];
  let isNeeds = false;

  for (const [index, written] of file.text.split("\n").entries()) {
    const text = written.trimEnd();
    if (/^ *(?:#|$)/.test(text)) continue;
    const block = blocks.at(-1);
    const [, indent, key = "", value = ""] = PAIR.exec(text) ?? [];
    const name = unquoted(key);
    if (HEADING.test(text)) {
      const patterns = text
        .slice(0, -1)
        .split(",")
        .map((pattern) => unquoted(pattern.trim()));
      blocks.push({ line: index + 1, patterns, needs: [] });
    } else if (block && indent) {
      if (indent.length > 2 && isNeeds) block.needs.push(`${name}@${unquoted(value)}`);
      if (indent.length === 2 && (name === "version" || name === "resolved")) block[name] = unquoted(value);
    } else if (block && SECTION.test(text)) isNeeds = /"?(?:d|optionalD)ependencies"?:$/.test(text);
    else throw brokenFile(file, "This line is not in Yarn's format.", index + 1);
  }

  const unfinished = blocks.find((block) => block.version === undefined);
  if (unfinished) throw brokenFile(file, "This entry has no version.", unfinished.line);
  if (!version && blocks.length === 0) throw brokenFile(file, "The file is empty.");
  return blocks;
}
