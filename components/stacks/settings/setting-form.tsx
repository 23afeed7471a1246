import type { ReactNode } from "react";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { Actions } from "@/components/ui/dialog";
import { useStackPaths } from "../paths";

type ErrorFor = ReturnType<typeof useCall>["errorFor"];

interface Props {
  stackId: number;
  /** The settings whose errors it shows. */
  fields: string[];
  /** The change that the form holds. */
  read(form: HTMLFormElement): object;
  action: string;
  onSaved?(): void;
  children(errorFor: ErrorFor): ReactNode;
}

/** Changes some of a stack's settings. */
export function SettingForm({ stackId, fields, read, action, onSaved, children }: Props) {
  const { api } = useStackPaths(stackId);
  const { call, pending, errorFor } = useCall(...fields);
  const save = submitting(async (_, form) => {
    if (await call("PATCH", api, read(form), { success: "Saved" })) onSaved?.();
  });
  return (
    <form onSubmit={save} noValidate className="grid grid-cols-1 gap-3">
      {children(errorFor)}
      <Actions>
        <Button disabled={pending}>{action}</Button>
      </Actions>
    </form>
  );
}
