import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { ApiKeys, NewApiKey } from "@/components/workspace/api-keys";
import { SettingsPage } from "@/components/workspace/settings-page";
import { listApiKeys, MAX_KEYS } from "@/lib/workspaces/api-keys";
import { viewWorkspace } from "@/lib/workspaces/workspaces";

export const metadata = { title: "API keys" };

export default async function ApiKeysSettings(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  const [workspace, keys] = await orNotFound(
    Promise.all([viewWorkspace(actor, workspaceId), listApiKeys(actor, workspaceId, { limit: MAX_KEYS })]),
  );
  return (
    <SettingsPage workspace={workspace}>
      <NewApiKey />
      <ApiKeys keys={keys.items} />
    </SettingsPage>
  );
}
