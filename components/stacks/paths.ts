import { useWorkspace } from "@/components/dashboard/workspace";

/** The paths of a stack's pages (`base`) and of its calls (`api`). */
export function useStackPaths(stackId: number) {
  const { base, api } = useWorkspace();
  return { base: `${base}/stacks/${stackId}`, api: `${api}/stacks/${stackId}` };
}
