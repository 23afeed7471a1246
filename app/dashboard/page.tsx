import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { LAST_WORKSPACE } from "@/components/dashboard/last-workspace";
import { ownWorkspaces } from "@/lib/workspaces/overview";
import { currentActor } from "./viewer";

export default async function Dashboard() {
  const workspaces = await ownWorkspaces(await currentActor());
  const last = Number((await cookies()).get(LAST_WORKSPACE)?.value);
  const { id } = workspaces.find(({ id }) => id === last) ?? workspaces[0]!;
  redirect(`/dashboard/${id}/inbox`);
}
