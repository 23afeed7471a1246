import { mailRoute } from "@/app/(site)/mail-route";
import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { Destinations } from "@/components/destinations/destinations";
import { listBots } from "@/lib/chat/bots";
import { listInstalls } from "@/lib/chat/installs/list-installs";
import { describeForms } from "@/lib/destinations/forms";
import { listDestinations, MAX_DESTINATIONS } from "@/lib/destinations/list-destinations";

export const metadata = { title: "Destinations" };

export default async function DestinationsPage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  const { items } = await orNotFound(listDestinations(actor, workspaceId));
  const installs = await listInstalls(actor, workspaceId);
  const bots = listBots().map(({ channel, title, lacks }) => ({
    channel,
    title,
    isReady: lacks.length === 0,
  }));
  return (
    <Destinations
      destinations={items}
      installs={installs.items}
      bots={bots}
      forms={describeForms()}
      limit={MAX_DESTINATIONS}
      mail={mailRoute()}
    />
  );
}
