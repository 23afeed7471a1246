import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { LAST_WORKSPACE } from "@/components/dashboard/last-workspace";
import { workspaceWithDisabled } from "@/lib/destinations/find-disabled";
import { isMailed } from "@/lib/senders/senders";
import { ownWorkspaces } from "@/lib/workspaces/overview";
import { currentActor } from "./viewer";

export default async function Dashboard({ searchParams }: { searchParams: Promise<{ from?: string }> }) {
  const actor = await currentActor();
  // The mail may have been another workspace's, of which their own dashboard shows nothing.
  if ((await searchParams).from === "mail" && (await isMailed(actor.email))) redirect("/senders");
  const troubled = (await searchParams).from === "disabled" && (await workspaceWithDisabled(actor));
  if (troubled) redirect(`/dashboard/${troubled}/destinations`);
  const workspaces = await ownWorkspaces(actor);
  const last = Number((await cookies()).get(LAST_WORKSPACE)?.value);
  const { id } = workspaces.find(({ id }) => id === last) ?? workspaces[0]!;
  redirect(`/dashboard/${id}/inbox`);
}
