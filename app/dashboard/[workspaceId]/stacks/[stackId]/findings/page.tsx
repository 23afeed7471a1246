import { orNotFound } from "@/app/dashboard/viewer";
import { Findings } from "@/components/stacks/findings";
import { StackPage } from "@/components/stacks/frame";
import { isAppError } from "@/lib/errors";
import { listFindings } from "@/lib/stacks/findings/list-findings";
import { briefPath } from "@/lib/stacks/links";
import { viewStack } from "@/lib/stacks/views/view-stack";
import { stackViewer, type StackPageProps } from "../stack-viewer";

export const metadata = { title: "Findings" };

export default async function FindingsPage(props: StackPageProps) {
  const asking = await stackViewer(props);
  const [, workspaceId, stackId] = asking;
  // The link in an old alert outlives its finding.
  const listing = listFindings(...asking, await props.searchParams).catch((error: unknown) => {
    if (isAppError(error) && error.code === "not_found") return null;
    throw error;
  });
  const [stack, page] = await orNotFound(Promise.all([viewStack(...asking), listing]));
  const items = page?.items.map((finding) => ({
    ...finding,
    briefPath: briefPath({ workspaceId, stackId }, finding, finding.runs[0]!.version),
  }));
  return (
    <StackPage stack={stack}>
      <Findings stack={stack} page={page && { ...page, items: items! }} />
    </StackPage>
  );
}
