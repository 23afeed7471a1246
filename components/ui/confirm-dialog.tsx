"use client";

import { useState, type FormEvent, type ReactNode } from "react";
import { Button } from "./button";
import { Actions, Dialog } from "./dialog";
import { Field } from "./field";

interface ConfirmProps {
  title: string;
  /** The button's label. */
  action: string;
  /** What must be typed first, for what cannot be undone. */
  phrase?: string;
  /** It closes when this gives something truthy, as `call` does on success. */
  onConfirm(typed: string): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function ConfirmDialog({ title, action, phrase, onConfirm, onClose, children }: ConfirmProps) {
  const [typed, setTyped] = useState("");
  const [pending, setPending] = useState(false);

  async function confirm(event: FormEvent) {
    event.preventDefault();
    setPending(true);
    if (await onConfirm(typed.trim()).finally(() => setPending(false))) onClose();
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={confirm} className="grid grid-cols-1 gap-4">
        <div className="leading-relaxed">{children}</div>
        {phrase && (
          <Field
            label={`Type “${phrase}” to confirm`}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        )}
        <Actions onCancel={onClose}>
          <Button variant="danger" disabled={pending || (!!phrase && typed.trim() !== phrase)}>
            {action}
          </Button>
        </Actions>
      </form>
    </Dialog>
  );
}
