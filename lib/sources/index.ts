import { github } from "./github";
import type { Source } from "./source";

export const sources: Source[] = [github];

export const findSource = (id: string) => sources.find((source) => source.id === id);

export function sourceOf(project: { source: string }) {
  const source = findSource(project.source);
  if (!source) throw new Error(`Unknown source ${project.source}`);
  return source;
}
