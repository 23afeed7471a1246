import { useState } from "react";
import { toast } from "sonner";
import { useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { Sheet, StickyActions } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { Skeleton } from "@/components/ui/skeleton";
import type { Changes, SyncReport } from "@/lib/stacks/sync/replies";
import type { StackView } from "@/lib/stacks/views/view-stack";
import { FoldedList } from "./long-list";
import { useStackPaths } from "./paths";
import { Contents, NO_LOOK_UP } from "./preview/contents";
import { DropZone } from "./preview/drop-zone";
import { LeftOut } from "./preview/left-out";
import { Privacy } from "./preview/privacy";
import { RepositoryForm } from "./preview/repository-form";
import { formOf, useDraft } from "./preview/use-draft";
import { readScopes } from "./scopes-field";

function ChangeLists({ added, changed, removed }: Changes) {
  if (!added.length && !changed.length && !removed.length)
    return <Notice>No dependency would be added, changed or removed.</Notice>;
  return (
    <>
      <FoldedList open label="Added" items={added} show={({ name, version }) => [name, version]} />
      <FoldedList
        open
        label="Changed"
        items={changed}
        show={({ name, from, to }) => [name, `${from ?? "any"} → ${to ?? "any"}`]}
      />
      <FoldedList open label="Removed" items={removed} show={({ name, version }) => [name, version]} />
    </>
  );
}

const HEADING = "mt-2 text-base font-semibold text-ink";

/** Shows what other files, or a repository, would make of a stack, and then applies that. */
export function UpdateSheet({
  stack,
  way,
  onClose,
}: {
  stack: StackView;
  way: "files" | "repository";
  onClose(): void;
}) {
  const { api } = useStackPaths(stack.id);
  const draft = useDraft({ files: `${api}/sync/preview`, repository: `${api}/repository/preview` });
  const { call, pending, errorFor } = useCall("file", "repository", "privateScopes");
  const [scopes, setScopes] = useState(stack.privateScopes.join(", "));
  const { preview } = draft;

  async function apply() {
    // First, so that no private name is looked up in between.
    const privateScopes = readScopes(scopes);
    const isSame = privateScopes.join() === stack.privateScopes.join();
    if (!isSame && !(await call("PATCH", api, { privateScopes }))) return;
    const report = await (way === "files"
      ? call<SyncReport>("POST", `${api}/sync`, formOf(draft.files))
      : call<SyncReport>("PUT", `${api}/repository`, { repository: preview!.repository }));
    if (!report) return;
    toast.success(report.message);
    onClose();
  }

  return (
    <Sheet
      wide
      title={way === "files" ? "Update files" : "Keep to a repository"}
      description={`${way === "files" ? "Give all of the stack's files: they" : "Its files"} take the place of those read before. You see what would change first.`}
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-4">
        {way === "files" ? (
          <DropZone draft={draft} refusal={errorFor("file")} />
        ) : (
          <RepositoryForm draft={draft} refusal={errorFor("repository") ?? errorFor("file")} />
        )}
        {draft.reading && <Skeleton lines={4} />}
        {preview && (
          <>
            <LeftOut before={preview.pathsBefore ?? []} given={preview.files.map(({ path }) => path)} />
            <h3 className={HEADING}>What would change</h3>
            <ChangeLists {...preview.changes!} />
            <div>
              <h3 className={HEADING}>What the files hold</h3>
              <p className="text-muted">{NO_LOOK_UP}</p>
            </div>
            <Contents preview={preview} />
            <Privacy
              dependencies={preview.dependencies}
              scopes={{ value: scopes, onChange: setScopes, error: errorFor("privateScopes") }}
            />
            <StickyActions onCancel={onClose}>
              <Button disabled={pending} onClick={apply}>
                Apply changes
              </Button>
            </StickyActions>
          </>
        )}
      </div>
    </Sheet>
  );
}
