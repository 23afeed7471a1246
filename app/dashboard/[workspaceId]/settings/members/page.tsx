import { mailRoute } from "@/app/(site)/mail-route";
import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { Pager } from "@/components/dashboard/filters";
import { StartATeam } from "@/components/workspace/general";
import { Invitations } from "@/components/workspace/invitations";
import { Members } from "@/components/workspace/members";
import { SettingsPage } from "@/components/workspace/settings-page";
import { listInvitations, MAX_PEOPLE } from "@/lib/workspaces/invitations";
import { listMembers } from "@/lib/workspaces/members";
import { viewWorkspace } from "@/lib/workspaces/workspaces";

export const metadata = { title: "Members" };

export default async function MembersSettings(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  const [workspace, members] = await orNotFound(
    Promise.all([
      viewWorkspace(actor, workspaceId),
      listMembers(actor, workspaceId, await props.searchParams),
    ]),
  );
  const invites = workspace.role === "owner" && !workspace.personal;
  const invitations = invites && (await listInvitations(actor, workspaceId, { limit: MAX_PEOPLE }));
  return (
    <SettingsPage workspace={workspace}>
      {workspace.personal && <StartATeam />}
      {invitations && <Invitations invitations={invitations.items} mail={mailRoute()} />}
      <Members members={members.items} />
      <Pager next={members.next} />
    </SettingsPage>
  );
}
