import { orNotFound, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { OperatorPage } from "@/components/operator/frame";
import { Suppressed } from "@/components/operator/suppressed";
import { listSuppressions } from "@/lib/operator/suppressions";
import { operatorViewer } from "../operator-viewer";

export const metadata = { title: "Suppressed addresses" };

export default async function SuppressedPage(props: WorkspacePageProps) {
  const actor = await operatorViewer(props);
  const page = await orNotFound(listSuppressions(actor, { ...(await props.searchParams), limit: 20 }));
  return (
    <OperatorPage>
      <Suppressed {...page} />
    </OperatorPage>
  );
}
