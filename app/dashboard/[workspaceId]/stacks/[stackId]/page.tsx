import { orNotFound } from "@/app/dashboard/viewer";
import { Dependencies } from "@/components/stacks/dependencies";
import { StackPage } from "@/components/stacks/frame";
import { listDependencies } from "@/lib/stacks/views/list-dependencies";
import { viewStack } from "@/lib/stacks/views/view-stack";
import { stackViewer, type StackPageProps } from "./stack-viewer";

export const metadata = { title: "Dependencies" };

export default async function DependenciesPage(props: StackPageProps) {
  const asking = await stackViewer(props);
  const query = { limit: 50, ...(await props.searchParams) };
  const [stack, page] = await orNotFound(
    Promise.all([viewStack(...asking), listDependencies(...asking, query)]),
  );
  return (
    <StackPage stack={stack}>
      <Dependencies stack={stack} page={page} />
    </StackPage>
  );
}
