import type { ReactNode } from "react";
import { Shell } from "@/components/dashboard/shell";
import { viewOverview } from "@/lib/workspaces/overview";
import { orNotFound, viewer, type WorkspacePageProps } from "../viewer";

export default async function WorkspaceLayout(
  props: Pick<WorkspacePageProps, "params"> & { children: ReactNode },
) {
  const { actor, workspaceId } = await viewer(props);
  return <Shell overview={await orNotFound(viewOverview(actor, workspaceId))}>{props.children}</Shell>;
}
