import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { NewStack } from "@/components/stacks/new-stack";
import { listChoices } from "@/lib/following/choose-destination";

export const metadata = { title: "New stack" };

export default async function NewStackPage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  return <NewStack choices={await orNotFound(listChoices(actor, workspaceId))} />;
}
