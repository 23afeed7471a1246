import { createContext, use } from "react";
import type { Overview } from "@/lib/workspaces/overview";

export const OverviewContext = createContext<Overview | null>(null);

/** Who is looking at which workspace, with the paths of its pages (`base`) and of its calls (`api`). */
export function useWorkspace() {
  const overview = use(OverviewContext)!;
  const { id } = overview.workspace;
  return { ...overview, base: `/dashboard/${id}`, api: `/api/v1/workspaces/${id}` };
}
