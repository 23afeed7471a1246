import { nullIfMissing } from "@/app/(site)/missing";
import { Checklist } from "@/components/inbox/checklist";
import { Inbox } from "@/components/inbox/inbox";
import { LeftInbox } from "@/components/inbox/left-inbox";
import { findToldRelease } from "@/lib/delivery-log/find-told-release";
import { firstSteps } from "@/lib/inbox/first-steps";
import { inboxQuery, listInbox } from "@/lib/inbox/list-inbox";
import { viewRelease } from "@/lib/inbox/view-release";
import { idIn, orNotFound, viewer, type WorkspacePageProps } from "../../viewer";

export const metadata = { title: "Inbox" };

export default async function InboxPage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  const { releaseId, ...filters } = await props.searchParams;
  const [page, linked] = await orNotFound(
    Promise.all([
      listInbox(actor, workspaceId, { limit: 20, ...filters }),
      releaseId ? viewRelease(actor, workspaceId, idIn(releaseId)).catch(nullIfMissing) : null,
    ]),
  );
  if (releaseId && !linked)
    return <LeftInbox {...await orNotFound(findToldRelease(actor, workspaceId, idIn(releaseId)))} />;
  const isFiltered = Object.keys(filters).some((name) => name in inboxQuery.shape);
  if (page.items.length > 0 || isFiltered) return <Inbox page={page} linked={linked} />;
  return <Checklist progress={await firstSteps(actor, workspaceId)} base={`/dashboard/${workspaceId}`} />;
}
