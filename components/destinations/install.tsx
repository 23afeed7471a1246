import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Actions, Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { MenuItem, RowMenu } from "@/components/ui/menu";
import type { InstallView } from "@/lib/chat/installs/list-installs";

/** A linked Slack workspace or Discord server, with its channels' rows. */
export function Install({ install, rows }: { install: InstallView; rows: ReactNode[] }) {
  const { api, workspace } = useWorkspace();
  const { call, pending, errorFor } = useCall("channel");
  const [open, setOpen] = useState<"add" | "unlink" | null>(null);
  const { name, platform, channel, removed } = install;
  const path = `${api}/chat-installs/${install.id}`;
  const close = () => setOpen(null);
  const add = submitting(
    async (values) => (await call("POST", `${path}/channels`, values, { success: "Added" })) && close(),
  );

  return (
    <Card>
      <div className="flex flex-wrap items-center gap-2 border-b p-4">
        <div className="flex min-w-0 flex-1 basis-40 flex-wrap items-center gap-2">
          <h2 className="text-base font-semibold text-ink">{name}</h2>
          <Badge tone="outline">{platform}</Badge>
          {removed && <Badge tone="danger">Uninstalled</Badge>}
        </div>
        <div className="flex items-center gap-1">
          {removed ? (
            <ButtonLink href={`/${channel}/install`} variant="secondary" size="small">
              Install again
            </ButtonLink>
          ) : (
            <Button variant="secondary" size="small" onClick={() => setOpen("add")}>
              <Plus /> Add a channel
            </Button>
          )}
          {workspace.role === "owner" && (
            <RowMenu label={`More for ${name}`}>
              <MenuItem danger onSelect={() => setOpen("unlink")}>
                Unlink
              </MenuItem>
            </RowMenu>
          )}
        </div>
      </div>
      {rows.length ? (
        <ul aria-label={`Channels of ${name}`} className="divide-y">
          {rows}
        </ul>
      ) : (
        <p className="p-4 text-muted">
          No channels yet. Add one here, or type <code>/npmtrack react</code> in {platform}.
        </p>
      )}

      {open === "add" && (
        <Dialog title={`Add a channel of ${name}`} onClose={close}>
          <form onSubmit={add} noValidate className="grid grid-cols-1 gap-4">
            <Field
              label="Channel"
              name="channel"
              placeholder="#releases"
              hint="If it is private, first let the bot into it."
              error={errorFor("channel")}
            />
            <Actions onCancel={close}>
              <Button disabled={pending}>Add</Button>
            </Actions>
          </form>
        </Dialog>
      )}
      {open === "unlink" && (
        <ConfirmDialog
          title={`Unlink ${name}?`}
          action="Unlink"
          onConfirm={() => call("DELETE", path, undefined, { success: "Unlinked" })}
          onClose={close}
        >
          Its channels leave this workspace. They keep what they track, and the bot goes on posting there.
          They no longer hear of this workspace&apos;s stacks.
        </ConfirmDialog>
      )}
    </Card>
  );
}
