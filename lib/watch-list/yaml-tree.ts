// YAML as texts, lists and maps that know their lines.
import { figure } from "@/lib/utils/figures";
import { loadYaml, type Listener } from "@/lib/utils/load-yaml";
import { brokenFile, MAX_DEPTH, TOO_DEEP } from "./file";

export interface Tree {
  line: number;
  value: string | Tree[] | Map<string, Tree>;
}

/** With every alias written out. A project with a rule of five parts has eleven. */
const MOST_VALUES = 500_000;
/** A map takes the memory of this many. */
const MAP_VALUES = 5;
const TOO_MANY = `A file may hold at most ${figure(MOST_VALUES)} values. Split it.`;

// The parser's own limit on depth is left above ours, which has the clearer message.
const limits = { depth: 2 * MAX_DEPTH, aliasCharacters: 5_000_000, mergedKeys: MOST_VALUES };

const ADVICE =
  "Check the indentation, and put quotes round a value that starts with a sign such as >, * or @.";
const broken = (cause: string, line?: number) => brokenFile(line ? `${cause} ${ADVICE}` : cause, line);

/** An item, a key or a value, as the parser met it. */
interface Part {
  line: number;
  value?: unknown;
  parts?: Part[];
}

/** The documents, and the parts of each of their lists and maps. */
function parse(text: string) {
  const partsOf = new Map<unknown, Part[] | undefined>();
  const open: Part[] = [{ line: 1, parts: [] }];
  let count = 0;
  const listener: Listener = (event, { line, position, result }) => {
    if (event === "open") {
      // The parser opens a part before the space and comments that lead up to it.
      for (let inComment = false; position < text.length; position++) {
        const character = text[position]!;
        inComment = character !== "\n" && (inComment || character === "#");
        if (character === "\n") line++;
        else if (!inComment && character.trim()) break;
      }
      if (open.push({ line: line + 1 }) > MAX_DEPTH + 2) throw brokenFile(TOO_DEEP, line + 1);
      // Keys are parts too.
      if (++count > 2 * MOST_VALUES) throw brokenFile(TOO_MANY);
      return;
    }
    const part = open.pop()!;
    if (result === null) return;
    part.value = result;
    (open.at(-1)!.parts ??= []).push(part);
    if (typeof result === "object" && !partsOf.has(result)) partsOf.set(result, part.parts);
  };
  loadYaml(text, { limits, broken, listener });
  return { documents: open[0]!.parts!, partsOf };
}

export function readTree(text: string) {
  const { documents, partsOf } = parse(text);
  const [document = { line: 1 }, second] = documents;
  if (second) throw brokenFile("A second document starts here. Join the two.", second.line);
  let values = 0;

  function treeOf(value: unknown, line: number, depth: number): Tree {
    if (depth > MAX_DEPTH) throw brokenFile(TOO_DEEP, line);
    const isText = !value || typeof value !== "object";
    values += isText || Array.isArray(value) ? 1 : MAP_VALUES;
    if (values > MOST_VALUES) throw brokenFile(TOO_MANY);
    if (isText) return { line, value: String(value ?? "") };
    const parts = partsOf.get(value) ?? [];
    const below = (inner: unknown, part?: Part) => treeOf(inner, part?.line ?? line, depth + 1);
    if (Array.isArray(value))
      return { line, value: value.filter((item) => item !== null).map((item, at) => below(item, parts[at])) };
    const named = new Map(parts.toReversed().map((part) => [part.value, part]));
    const pairs = Object.entries(value).map(([key, inner]) => [key, below(inner, named.get(key))] as const);
    return { line, value: new Map(pairs) };
  }

  return treeOf(document.value, document.line, 0);
}
