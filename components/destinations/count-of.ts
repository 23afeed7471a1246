import { counted } from "@/lib/utils/figures";

/** What a destination hears of. Projects that were counted only `upTo` some number may be more. */
export function countOf({ projects, stacks }: { projects: number; stacks: number }, upTo = Infinity) {
  const byHand = projects >= upTo ? `${upTo - 1}+ projects` : counted(projects, "project");
  return (
    [projects && byHand, stacks && counted(stacks, "stack")].filter(Boolean).join(" and ") || "No projects"
  );
}
