import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";

interface InlineFormProps {
  onSubmit: ComponentProps<"form">["onSubmit"];
  action: string;
  pending: boolean;
  children: ReactNode;
}

/** Labelled fields in a row, the first of them widest, with their button at the end. */
export function InlineForm({ onSubmit, action, pending, children }: InlineFormProps) {
  return (
    <form
      onSubmit={onSubmit}
      noValidate
      className="flex flex-col gap-2 *:first:min-w-0 sm:flex-row sm:items-start sm:*:first:flex-1"
    >
      {children}
      <Button disabled={pending} className="shrink-0 sm:mt-[calc(1lh+--spacing(1.5))]">
        {action}
      </Button>
    </form>
  );
}
