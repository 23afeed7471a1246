import { orNotFound, viewer, type WorkspacePageProps } from "@/app/dashboard/viewer";
import { StackList } from "@/components/stacks/stack-list";
import { listStacks } from "@/lib/stacks/views/list-stacks";

export const metadata = { title: "Stacks" };

export default async function StacksPage(props: WorkspacePageProps) {
  const { actor, workspaceId } = await viewer(props);
  return <StackList {...await orNotFound(listStacks(actor, workspaceId, await props.searchParams))} />;
}
