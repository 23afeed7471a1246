import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { Page } from "@/components/dashboard/page-frame";
import { NewWorkspace } from "@/components/workspace/new-workspace";
import { MAX_OWNED, viewWorkspace } from "@/lib/workspaces/workspaces";

export const metadata = { title: "New workspace" };

export default async function NewWorkspacePage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  await orNotFound(viewWorkspace(actor, workspaceId));
  return (
    <Page title="New workspace" description="Its members share projects, rules and destinations." narrow>
      <NewWorkspace limit={MAX_OWNED} />
    </Page>
  );
}
