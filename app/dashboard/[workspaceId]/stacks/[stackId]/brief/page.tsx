import { redirect } from "next/navigation";
import { idIn, orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { Brief } from "@/components/brief/brief";
import { viewBrief } from "@/lib/stacks/brief/view-brief";
import { requireStack } from "@/lib/stacks/find-stack";
import { stackPath } from "@/lib/stacks/links";

export const metadata = { title: "Upgrade brief" };

export default async function BriefPage(props: WorkspacePageProps<{ stackId: string }>) {
  const { actor, workspaceId } = await viewer(props);
  const stackId = idIn((await props.params).stackId);
  const query = await props.searchParams;
  if (!query.package) {
    await orNotFound(requireStack(actor, workspaceId, stackId));
    redirect(stackPath({ workspaceId, stackId }));
  }
  const brief = await orNotFound(viewBrief(actor, workspaceId, stackId, query));
  return <Brief stackId={stackId} brief={brief} />;
}
