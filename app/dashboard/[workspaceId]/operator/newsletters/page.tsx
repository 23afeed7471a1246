import { orNotFound, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { OperatorPage } from "@/components/operator/frame";
import { Permissions } from "@/components/topics/permissions";
import { listPermissions } from "@/lib/newsletters/topics/permissions";
import { operatorViewer } from "../operator-viewer";

export const metadata = { title: "Who may send newsletters" };

export default async function PermissionsPage(props: WorkspacePageProps) {
  const actor = await operatorViewer(props);
  return (
    <OperatorPage>
      <Permissions {...await orNotFound(listPermissions(actor, await props.searchParams))} />
    </OperatorPage>
  );
}
