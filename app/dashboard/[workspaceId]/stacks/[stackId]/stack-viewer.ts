import { idIn, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";

export type StackPageProps = WorkspacePageProps<{ stackId: string }>;

/** The first three arguments of a stack's use cases. */
export async function stackViewer(props: StackPageProps) {
  const { actor, workspaceId } = await viewer(props);
  return [actor, workspaceId, idIn((await props.params).stackId)] as const;
}
