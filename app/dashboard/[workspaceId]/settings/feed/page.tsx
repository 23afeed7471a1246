import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { FeedLink } from "@/components/feeds/feed-link";
import { SettingsPage } from "@/components/workspace/settings-page";
import { viewFeedLink } from "@/lib/feeds/feed-link";
import { viewWorkspace } from "@/lib/workspaces/workspaces";

export const metadata = { title: "Feed" };

export default async function FeedSettings(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  const [workspace, { url }] = await orNotFound(
    Promise.all([viewWorkspace(actor, workspaceId), viewFeedLink(actor, workspaceId)]),
  );
  return (
    <SettingsPage workspace={workspace}>
      <FeedLink url={url} />
    </SettingsPage>
  );
}
