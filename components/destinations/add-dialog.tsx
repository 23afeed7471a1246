import { toast } from "sonner";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Actions, Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import type { DestinationView } from "@/lib/destinations/list-destinations";

export function AddDialog({ limit, onClose }: { limit: number; onClose(): void }) {
  const { api } = useWorkspace();
  const { call, pending, errorFor } = useCall("target");

  const add = submitting(async ({ target }) => {
    const added = await call<DestinationView>("POST", `${api}/destinations`, { channel: "email", target });
    if (!added) return;
    toast.success(added.state === "waiting" ? `Asked ${added.target} to verify` : `Added ${added.target}`);
    onClose();
  });

  return (
    <Dialog title="Add a destination" description={`A workspace can have up to ${limit}.`} onClose={onClose}>
      <form onSubmit={add} noValidate className="grid grid-cols-1 gap-4">
        <Field
          label="Email address"
          name="target"
          type="email"
          placeholder="releases@example.com"
          hint="Unless it is your own, it is mailed a link, and gets alerts once someone there agrees. An address is sent at most 5 links a day."
          error={errorFor("target")}
        />
        <Actions>
          <Button type="button" variant="secondary" onClick={onClose}>
            Cancel
          </Button>
          <Button disabled={pending}>Add</Button>
        </Actions>
      </form>
    </Dialog>
  );
}
