import { submitting, useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { Actions, Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";

export function AddSubscriber({ api, onClose }: { api: string; onClose(): void }) {
  const { call, pending, errorFor } = useCall("email", "fields");

  async function add({ email, name }: Record<string, string>) {
    if (await call("POST", api, { email, fields: { name } }, { success: "Added" })) onClose();
  }

  return (
    <Dialog
      title="Add a subscriber"
      description="They get no confirmation, so add only someone who agreed."
      onClose={onClose}
    >
      <form onSubmit={submitting(add)} noValidate className="grid grid-cols-1 gap-3">
        <Field label="Email address" name="email" type="email" error={errorFor("email")} />
        <Field label="Name (optional)" name="name" error={errorFor("fields")} />
        <Actions onCancel={onClose}>
          <Button disabled={pending}>Add subscriber</Button>
        </Actions>
      </form>
    </Dialog>
  );
}
