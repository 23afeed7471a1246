// YAML as texts, lists and maps that know their lines. No text is taken for a number, so 1.10 stays 1.10.
import { setImmediate } from "node:timers/promises";
import {
  Composer,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  type CST,
  type ParsedNode,
} from "yaml";
import { brokenFile, MAX_DEPTH } from "./file";

export interface Tree {
  line: number;
  value: string | Tree[] | Map<string, Tree>;
}

/** Words, signs and spaces. A project with a rule of five parts has about forty. */
const MOST_TOKENS = 1_000_000;
/** With every alias written out. */
const MOST_VALUES = 500_000;

const TOO_DEEP = `Nest at most ${MAX_DEPTH} levels deep.`;
const advised = (message: string) =>
  `${message.slice(0, 120)}. Check the indentation, and put quotes round a value that starts with a sign such as > or @.`;

/** Token by token, so that a limit stops it early and other requests get their turn. */
async function parse(text: string, lines: LineCounter) {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  const tokens = [];
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH) throw brokenFile(TOO_DEEP, lines.lineStarts.length);
    if (++count > MOST_TOKENS) throw brokenFile("The file has over a million words and signs. Split it.");
    if (count % 20_000 === 0) await setImmediate();
    if (tokens.at(-1)?.type === "error") break;
  }
  tokens.push(...parser.end());
  return tokens;
}

function compose(tokens: CST.Token[], lines: LineCounter) {
  const brokenAt = (offset: number, message: string) => brokenFile(message, lines.linePos(offset).line);
  // The library's check for repeated keys takes quadratic time.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  let first: Error | undefined;
  // It would gather every error, and a million of them take a minute.
  composer["onError"] = (place: number | number[] | { offset: number }, _code: string, message: string) => {
    const offset = typeof place === "number" ? place : "offset" in place ? place.offset : place[0]!;
    throw (first ??= brokenAt(offset, advised(message)));
  };
  const [document, second] = composer.compose(tokens, true);
  const [stray] = document!.errors;
  if (stray) throw brokenAt(stray.pos[0], advised(stray.message));
  if (second) throw brokenAt(second.range[0], "A second document starts here. Join the two.");
  return document!.contents;
}

export async function readTree(text: string) {
  const lines = new LineCounter();
  const anchors = new Map<string, { tree: Tree; size: number }>();
  let values = 0;

  function treeOf(node: ParsedNode | null, lineAbove: number): Tree {
    const line = node ? lines.linePos(node.range[0]).line : lineAbove;
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor)
        throw brokenFile(
          "This alias has no anchor before it. Put quotes round a value that starts with *.",
          line,
        );
      values += anchor.size;
      if (values > MOST_VALUES)
        throw brokenFile(`Aliases may stand for at most ${MOST_VALUES.toLocaleString("en")} values.`, line);
      return { ...anchor.tree, line };
    }
    const before = values++;
    const value = isMap(node)
      ? mapOf(node.items.map((pair) => [treeOf(pair.key, line), pair.value]))
      : isSeq(node)
        ? node.items.map((item) => treeOf(item, line))
        : String((isScalar(node) && node.value) || "");
    if (node?.anchor) anchors.set(node.anchor, { tree: { line, value }, size: values - before });
    return { line, value };
  }

  function mapOf(pairs: [Tree, ParsedNode | null][]) {
    const map = new Map<string, Tree>();
    for (const [{ value: key, line }, node] of pairs) {
      if (typeof key !== "string") throw brokenFile("A key must be text.", line);
      if (map.has(key)) throw brokenFile(`"${key.slice(0, 100)}" is given twice.`, line);
      map.set(key, { ...treeOf(node, line), line });
    }
    const merged = map.get("<<")?.value;
    return merged instanceof Map && map.delete("<<") ? new Map([...merged, ...map]) : map;
  }

  return treeOf(compose(await parse(text, lines), lines), 1);
}
