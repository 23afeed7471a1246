import { orNotFound } from "@/app/dashboard/viewer";
import { StackPage } from "@/components/stacks/frame";
import { StackSettings } from "@/components/stacks/settings/settings";
import { listChoices } from "@/lib/following/choose-destination";
import { syncCommand } from "@/lib/stacks/sync/command";
import { viewStack, viewStackFiles } from "@/lib/stacks/views/view-stack";
import { stackViewer, type StackPageProps } from "../stack-viewer";

export const metadata = { title: "Stack settings" };

export default async function StackSettingsPage(props: StackPageProps) {
  const asking = await stackViewer(props);
  const [actor, workspaceId] = asking;
  const [stack, read, choices] = await orNotFound(
    Promise.all([viewStack(...asking), viewStackFiles(...asking), listChoices(actor, workspaceId)]),
  );
  return (
    <StackPage stack={stack}>
      <StackSettings
        stack={stack}
        read={read}
        choices={choices}
        command={syncCommand(read.files.map(({ path }) => path))}
      />
    </StackPage>
  );
}
