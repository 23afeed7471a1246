import type { Row } from "../manifest";
import { pythonName, pythonRow, requirementRow, whyNotFromIndex } from "./python";
import { isPublicRegistry } from "./registries";
import { isSkipped, WHY } from "./rows";
import { parseToml, tableAt } from "./toml";
import { entriesOf, fieldsOf, listOf, oncePerFile, textOf, type Fields } from "./values";

const GROUPS = ["project.optional-dependencies", "dependency-groups", "tool.pdm.dev-dependencies"];

function standardRows(top: Fields): Row[] {
  const lists = [
    tableAt(top, "project").dependencies,
    ...GROUPS.flatMap((path) => Object.values(tableAt(top, path))),
    tableAt(top, "tool.uv")["dev-dependencies"],
  ];
  // What is not text includes another group, which is read anyway.
  const texts = lists.flatMap(listOf).map(textOf).filter(Boolean);
  return texts.map(
    (text) =>
      requirementRow(text.trim().replace(/^-e /, "")) ?? {
        name: /[\w.-]*/.exec(text)![0] || "A dependency",
        reason: "It is not written as a requirement.",
      },
  );
}

/** Says why an entry of uv's or Poetry's is not from PyPI, given that tool's named indexes. */
function sourceJudge(indexes: unknown) {
  const mirrors = listOf(indexes)
    .map(fieldsOf)
    .filter(({ url }) => isPublicRegistry(textOf(url)));
  const names = new Set(["", "pypi", ...mirrors.map(({ name }) => textOf(name).toLowerCase())]);
  return (entry: Fields) =>
    whyNotFromIndex(entry) ??
    (names.has(textOf(entry.index ?? entry.source).toLowerCase()) ? undefined : WHY.registry);
}

function poetryRows(top: Fields) {
  const poetry = tableAt(top, "tool.poetry");
  const whyNot = sourceJudge(poetry.source);
  const groups = entriesOf(poetry.group).map(([, group]) => fieldsOf(group).dependencies);
  return [poetry.dependencies, poetry["dev-dependencies"], ...groups]
    .flatMap(entriesOf)
    .filter(([name]) => name.toLowerCase() !== "python")
    .flatMap(([name, constraints]) =>
      [constraints].flat().map((entry): Row => {
        const reason = whyNot(fieldsOf(entry));
        const range = textOf(fieldsOf(entry).version ?? entry).trim();
        return reason ? { name: pythonName(name), reason } : pythonRow(name, range);
      }),
    );
}

/** For each name in `tool.uv.sources`, why it is not from PyPI. */
export const uvSources = oncePerFile((file) => {
  const { sources, index } = tableAt(parseToml(file), "tool.uv");
  const whyNot = sourceJudge(index);
  const reasonOf = (entries: unknown) => [entries].flat().map(fieldsOf).map(whyNot).find(Boolean);
  return new Map(entriesOf(sources).map(([name, entries]) => [pythonName(name), reasonOf(entries)]));
});

/** What a pyproject.toml asks for, before uv's sources are applied. */
export const declaredIn = oncePerFile((file) => {
  const top = parseToml(file);
  const own = pythonName(textOf(tableAt(top, "project").name ?? tableAt(top, "tool.poetry").name));
  const rows = [...standardRows(top), ...poetryRows(top)].filter(({ name }) => name !== own);
  // A name is often given twice: once bare, and once with its range or its source.
  const weight = (row: Row) => (isSkipped(row) ? 2 : row.version || row.range ? 1 : 0);
  const heaviest = new Map<string, number>();
  for (const row of rows) heaviest.set(row.name, Math.max(weight(row), heaviest.get(row.name) ?? 0));
  return rows.filter((row) => weight(row) === heaviest.get(row.name));
});
