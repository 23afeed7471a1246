import { redirect } from "next/navigation";
import { requireMember } from "@/lib/accounts/access";
import { orNotFound, viewer, type WorkspacePageProps } from "../viewer";

export default async function WorkspacePage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  await orNotFound(requireMember(actor, workspaceId));
  redirect(`/dashboard/${workspaceId}/inbox`);
}
