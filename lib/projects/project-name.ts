import { z } from "zod";
import { sourceOf, sources } from "@/lib/sources";
import type { Source } from "@/lib/sources/source";
import type { ProjectName } from "./look-up-project";

export const NAME_HINT =
  "Enter a repository as owner/name or a package as npm:name, or paste its link. " +
  "For another host, put gitlab:, gitea:, docker: or feed: before the link.";

/** Whose a bare word is, where it can only be meant as a project. */
export const USUAL_REGISTRY = "npm";

function nameIn(source: Source, text: string): ProjectName | null {
  const name = source.parseName(text);
  return name ? { source, name, rule: source.impliedRule?.(text) } : null;
}

/** What someone typed or pasted, as a source and a name in it. What fits no source is tried as the default's. */
export function parseProjectName(text: string, defaultSource?: string): ProjectName | null {
  for (const source of sources) {
    const found = nameIn(source, text);
    if (found) return found;
  }
  return defaultSource ? nameIn(sourceOf({ source: defaultSource }), `${defaultSource}:${text}`) : null;
}

/** The columns by which its row is found. */
export const rowKey = ({ source, name }: ProjectName) => ({ source: source.id, key: source.keyOf(name) });

export function findNamed<Row extends { source: string; key: string }>(rows: Row[], named: ProjectName) {
  const { source, key } = rowKey(named);
  return rows.find((row) => row.source === source && row.key === key);
}

/** The shortest text that names the project anywhere. */
export const typedName = ({ source, name }: { source: string; name: string }) =>
  parseProjectName(name)?.source.id === source ? name : `${source}:${name}`;

/** The same for a report on one that was not read, which must not show a secret that its name holds. */
export const typedUnread = (named: { source: string; name: string }) =>
  sourceOf(named).withoutSecret?.(named.name) ?? typedName(named);

const nameSchema = (hint: string, parse: (text: string) => ProjectName | null) =>
  z
    .string(hint)
    .max(2000, { error: hint, abort: true })
    .transform((text, context) => {
      const found = parse(text);
      if (!found) context.addIssue(hint);
      return found ?? z.NEVER;
    });

export const projectName = nameSchema(NAME_HINT, parseProjectName);

/** For a box that takes one project, and shows what it found. */
export const oneProjectName = nameSchema(NAME_HINT, (text) => parseProjectName(text, USUAL_REGISTRY));

/** For Tag Whisperer's calls, which know nothing but GitHub. */
export const repositoryName = nameSchema(
  "Enter a GitHub repository as owner/name, or paste its link.",
  (text) => nameIn(sourceOf({ source: "github" }), text),
);
