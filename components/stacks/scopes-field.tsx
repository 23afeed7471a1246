import type { ComponentProps } from "react";
import { Field } from "@/components/ui/field";

export const readScopes = (text: string) => [...new Set(text.match(/[^\s,]+/g))];

export const ScopesField = (props: Partial<ComponentProps<typeof Field>>) => (
  <Field
    label="Private scopes"
    name="privateScopes"
    placeholder="@acme/*, acme-*"
    hint="Names that fit are sent to no registry, nor to OSV. Separate patterns with commas."
    {...props}
  />
);
