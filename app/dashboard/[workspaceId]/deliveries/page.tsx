import { idIn, orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { DeliveryLog } from "@/components/deliveries/log";
import { explainRelease } from "@/lib/delivery-log/explain-release";
import { listDeliveries } from "@/lib/delivery-log/list-deliveries";
import { listTargets } from "@/lib/destinations/list-targets";

export const metadata = { title: "Deliveries" };

export default async function DeliveriesPage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  const query = await props.searchParams;
  const releaseId = query.releaseId && idIn(query.releaseId);
  const [page, destinations, explanation] = await orNotFound(
    Promise.all([
      listDeliveries(actor, workspaceId, { ...query, limit: 20 }),
      listTargets(actor, workspaceId),
      releaseId ? explainRelease(actor, workspaceId, releaseId) : null,
    ]),
  );
  return <DeliveryLog {...{ page, destinations, explanation }} />;
}
