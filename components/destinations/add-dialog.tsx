import { useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import type { FormView } from "@/lib/destinations/forms";
import { AddForm, type OnAdded } from "./add-form";
import { ICONS } from "./icons";

interface Props {
  forms: FormView[];
  limit: number;
  onAdded: OnAdded;
  onClose(): void;
}

export function AddDialog({ forms, limit, onAdded, onClose }: Props) {
  const [chosen, setChosen] = useState(forms[0]!);
  return (
    <Dialog title="Add a destination" description={`A workspace can have up to ${limit}.`} onClose={onClose}>
      <fieldset className="mb-4 grid grid-cols-4 gap-1.5">
        <legend className="sr-only">Kind</legend>
        {forms.map((form) => {
          const Icon = ICONS[form.channel] ?? ICONS.other;
          return (
            <label
              key={form.channel}
              className="relative grid content-center justify-items-center gap-1 rounded-lg border px-1 py-2 text-small font-medium wrap-normal text-muted hover:text-ink has-checked:border-ink has-checked:bg-wash has-checked:text-ink"
            >
              <input
                type="radio"
                name="channel"
                checked={form.channel === chosen.channel}
                onChange={() => setChosen(form)}
                className="absolute inset-0 size-full cursor-pointer appearance-none rounded-lg forced-colors:checked:border-2"
              />
              <Icon /> {form.title}
            </label>
          );
        })}
      </fieldset>
      <AddForm key={chosen.channel} form={chosen} onAdded={onAdded} onClose={onClose} />
    </Dialog>
  );
}
