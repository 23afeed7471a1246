import { z } from "zod";
import { paced } from "@/lib/platform/in-turn";
import { projectName } from "@/lib/projects/project-name";
import { ruleSchema } from "@/lib/rules/schema";
import { brokenFile, checkCount, type Entry } from "./file";
import { readTree, type Tree } from "./yaml-tree";

const { properties: ruleFields } = z.toJSONSchema(ruleSchema, { io: "input" });
const TYPES = new Map<string, unknown>([
  ["name", "string"],
  ["paused", "boolean"],
  ...Object.entries(ruleFields!).map(([key, field]) => [key, (field as { type: string }).type] as const),
]);

/** Each has to be compiled. */
const MOST_PATTERNS = 500;
const SLICE_MS = 50;

const yesOrNo = z.stringbool();

/** A value as the type that its key takes. */
function valueOf(key: string, { line, value }: Tree) {
  const type = TYPES.get(key);
  if (!type)
    throw brokenFile(`"${key.slice(0, 100)}" is not a known key. Use ${[...TYPES.keys()].join(", ")}.`, line);
  if (type === "array" && Array.isArray(value)) return value.map((item) => item.value);
  if (typeof value !== "string")
    throw brokenFile(`${key} takes one value. Put it in quotes if it has brackets.`, line);
  if (type === "array") return value ? value.split(",").map((item) => item.trim()) : [];
  if (type === "integer") return Number(value);
  if (type !== "boolean") return value;
  const { data, success } = yesOrNo.safeParse(value);
  if (!success) throw brokenFile(`${key} is true or false.`, line);
  return data;
}

function entryOf({ line, value }: Tree, to?: string): Entry {
  const named = (text: string) => ({ text, project: projectName.safeParse(text).data ?? null, to, line });
  if (typeof value === "string") return { ...named(value), rule: {} };
  if (Array.isArray(value)) throw brokenFile("Expected a project, and not a list.", line);
  const { name, paused, ...given } = Object.fromEntries(
    [...value].map(([key, tree]) => [key, valueOf(key, tree)]),
  );
  if (!name) throw brokenFile("This project has no name.", line);
  const { data: rule, error } = ruleSchema.safeParse(given);
  if (rule) return { ...named(String(name)), rule, paused: !!paused };
  const { path, message } = error.issues[0]!;
  const key = String(path[0]);
  throw brokenFile(`${key}: ${message}`, value.get(key)?.line ?? line);
}

function itemsOf({ line, value }: Tree) {
  if (value === "" || Array.isArray(value)) return value || [];
  throw brokenFile('Expected a list of projects, each on a line that starts with "- ".', line);
}

function checkPatterns(items: Tree[]) {
  const patterns = items.flatMap(({ value }) =>
    value instanceof Map ? ["include", "exclude"].map((key) => value.get(key)?.value) : [],
  );
  if (new Set(patterns.filter(Boolean)).size > MOST_PATTERNS)
    throw brokenFile(`A file may hold at most ${MOST_PATTERNS} different patterns. Split it.`);
}

/** YAML takes `#releases:` for a comment, and its projects would join the destination above. */
function refuseUnquotedChannel(text: string) {
  const found = /^(#[\w-]+):[ \t]*\n[ \t]*- /m.exec(text);
  if (found)
    throw brokenFile(`Put quotes round "${found[1]}".`, text.slice(0, found.index).split("\n").length);
}

/** A list of projects for each destination, or just one list. */
export async function readYaml(text: string) {
  refuseUnquotedChannel(text);
  const root = await paced(() => readTree(text));
  const lists: [string | undefined, Tree][] =
    root.value instanceof Map ? [...root.value] : [[undefined, root]];
  const items = lists.flatMap(([to, list]) => itemsOf(list).map((item) => ({ to, item })));
  checkCount(items.length);
  checkPatterns(items.map(({ item }) => item));

  // In slices, as one pattern can take 20 ms.
  const entries: Entry[] = [];
  const left = items.filter(({ item }) => item.value !== "").reverse();
  while (left.length)
    await paced(() => {
      const until = performance.now() + SLICE_MS;
      for (let next; performance.now() < until && (next = left.pop());)
        entries.push(entryOf(next.item, next.to));
    });
  return entries;
}
