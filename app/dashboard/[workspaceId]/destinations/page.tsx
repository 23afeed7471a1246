import { mailRoute } from "@/app/(site)/mail-route";
import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { Destinations } from "@/components/destinations/destinations";
import { listDestinations, MAX_DESTINATIONS } from "@/lib/destinations/list-destinations";

export const metadata = { title: "Destinations" };

export default async function DestinationsPage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  const { items } = await orNotFound(listDestinations(actor, workspaceId));
  return <Destinations destinations={items} limit={MAX_DESTINATIONS} mail={mailRoute()} />;
}
