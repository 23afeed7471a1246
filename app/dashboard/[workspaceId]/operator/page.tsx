import { orNotFound, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { Charts } from "@/components/operator/charts";
import { OperatorPage } from "@/components/operator/frame";
import { Figures } from "@/components/operator/figures";
import { Pauses } from "@/components/operator/pauses";
import { Scanning } from "@/components/operator/scanning";
import { viewDeliveryCounts } from "@/lib/operator/view-delivery-counts";
import { viewStatus } from "@/lib/operator/view-status";
import { operatorViewer } from "./operator-viewer";

export const metadata = { title: "Operator" };

export default async function StatusPage(props: WorkspacePageProps) {
  const actor = await operatorViewer(props);
  const query = await props.searchParams;
  const [status, counts] = await orNotFound(
    Promise.all([viewStatus(actor), viewDeliveryCounts(actor, query)]),
  );
  return (
    <OperatorPage>
      <Pauses status={status} />
      <Figures status={status} />
      <Charts counts={counts} />
      <Scanning status={status} />
    </OperatorPage>
  );
}
