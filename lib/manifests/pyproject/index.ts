import { declaredIn, uvSources } from "../common/pyproject";
import { parseToml, tableAt, workspaceRoot } from "../common/toml";
import { listOf } from "../common/values";
import { baseName, type Format } from "../manifest";

export const pyproject: Format = {
  id: "pyproject",
  title: "pyproject.toml",
  isNamed: (path) => baseName(path) === "pyproject.toml",
  isShaped: ({ text }) =>
    /^\[(?:project|build-system|dependency-groups|tool\.(?:poetry|uv))[\].]/m.test(text),
  read(file, upload) {
    const own = uvSources(file);
    const inherited = uvSources(workspaceRoot(file, upload, "tool.uv.workspace") ?? file);
    const rows = declaredIn(file).map((row) => {
      const reason = (own.has(row.name) ? own : inherited).get(row.name);
      return reason ? { name: row.name, reason } : row;
    });
    const top = parseToml(file);
    const isDynamic = listOf(tableAt(top, "project").dynamic).includes("dependencies");
    if (isDynamic && !tableAt(top, "tool.poetry").dependencies)
      rows.push({ name: file.path, reason: "Its dependencies are dynamic. Send the file that lists them." });
    return { rows };
  },
};
