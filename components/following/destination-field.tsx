import type { ComponentProps } from "react";
import { SelectField } from "@/components/ui/field";
import type { Choices } from "@/lib/following/choose-destination";

type Props = { choices: Choices } & Partial<ComponentProps<typeof SelectField>>;

export function DestinationField({ choices, ...field }: Props) {
  return (
    <SelectField label="Send to" name="destinationId" defaultValue={choices.usualId} {...field}>
      {choices.items.map(({ id, label }) => (
        <option key={id} value={id}>
          {label}
        </option>
      ))}
    </SelectField>
  );
}
