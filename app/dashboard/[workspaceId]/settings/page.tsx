import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { General } from "@/components/workspace/general";
import { SettingsPage } from "@/components/workspace/settings-page";
import { viewWorkspace } from "@/lib/workspaces/workspaces";

export const metadata = { title: "Settings" };

export default async function GeneralSettings(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  return (
    <SettingsPage workspace={await orNotFound(viewWorkspace(actor, workspaceId))}>
      <General />
    </SettingsPage>
  );
}
