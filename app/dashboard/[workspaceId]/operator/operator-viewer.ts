import { notFound } from "next/navigation";
import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { requireMember } from "@/lib/accounts/access";

/** An operator, within a workspace of their own. To anyone else these pages do not exist. */
export async function operatorViewer(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  if (!actor.isOperator) notFound();
  await orNotFound(requireMember(actor, workspaceId));
  return actor;
}
