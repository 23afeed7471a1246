import { Search } from "lucide-react";
import { Fragment, useState } from "react";
import { toast } from "sonner";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/choices";
import { StickyActions } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import type { AddedView } from "@/lib/destinations/add-destination";
import type { FormView } from "@/lib/destinations/forms";

export type OnAdded = (added: AddedView, wantsTest: boolean) => void;

type Choice = { value: string; label: string };

interface Props {
  form: FormView;
  /** The destination that gets the address, in place of a new one. */
  changing?: { id: number; label: string };
  onAdded: OnAdded;
  onClose(): void;
}

/** Any channel's form, drawn from its description. */
export function AddForm({ form, changing, onAdded, onClose }: Props) {
  const { channel, help, fields, lookUp, signed } = form;
  const { api } = useWorkspace();
  const { call, pending, errorFor } = useCall(...fields.map(({ name }) => name));
  const [values, setValues] = useState<Record<string, string>>(changing ? { name: changing.label } : {});
  const [choices, setChoices] = useState<Choice[]>([]);
  const body = { channel, ...Object.fromEntries(Object.entries(values).filter(([, value]) => value.trim())) };

  const add = submitting(async ({ test }) => {
    const added = changing
      ? await call<AddedView>("PUT", `${api}/destinations/${changing.id}/address`, body)
      : await call<AddedView>("POST", `${api}/destinations`, body);
    if (!added) return;
    toast.success(
      added.state === "waiting"
        ? `Asked ${added.label} to verify`
        : `${changing ? "Changed" : "Added"} ${added.label}`,
    );
    onClose();
    onAdded(added, !!test);
  });

  async function find() {
    const found = await call<{ items: Choice[] }>("POST", `${api}/destinations/choices`, body, {
      refresh: false,
    });
    setChoices(found?.items ?? []);
  }

  return (
    <form onSubmit={add} noValidate className="flex flex-col gap-4">
      {help && <p className="text-muted">{help}</p>}
      {fields.map(({ name, label, hint, placeholder, optional }) => (
        <Fragment key={name}>
          <Field
            label={optional ? `${label} (optional)` : label}
            type={channel === "email" ? "email" : "text"}
            value={values[name] ?? ""}
            onChange={({ target }) => setValues({ ...values, [name]: target.value })}
            {...{ name, hint, placeholder }}
            error={errorFor(name)}
          />
          {lookUp?.field === name && (
            <div className="-mt-2 flex flex-wrap gap-1.5" aria-live="polite">
              <Button type="button" variant="secondary" size="small" disabled={pending} onClick={find}>
                <Search /> {lookUp.action}
              </Button>
              {choices.map(({ value, label }) => (
                <Button
                  key={value}
                  type="button"
                  variant={values[name] === value ? "primary" : "secondary"}
                  size="small"
                  onClick={() => setValues({ name: label, ...values, [name]: value })}
                >
                  <span className="max-w-48 truncate">{label}</span>
                </Button>
              ))}
            </div>
          )}
        </Fragment>
      ))}
      {/* An address must agree first, and a webhook's receiver needs its secret. */}
      {channel !== "email" && (changing || !signed) && (
        <Checkbox name="test" label="Send a test" defaultChecked />
      )}
      <StickyActions onCancel={onClose}>
        <Button disabled={pending}>{changing ? "Save" : "Add"}</Button>
      </StickyActions>
    </form>
  );
}
