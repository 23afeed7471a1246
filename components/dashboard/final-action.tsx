"use client";

import { useState, type ReactNode } from "react";
import { Section } from "@/components/dashboard/page-frame";
import { useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/notice";

interface FinalActionProps {
  title: string;
  description: string;
  /** The label of its buttons. */
  action: string;
  /** What is sent a DELETE. */
  path: string;
  phrase?: string;
  /** Loaded afresh afterwards, since this page is then out of reach. */
  goTo: string;
  /** What the dialog warns of. */
  children: ReactNode;
}

/** A card for deleting, leaving or signing out. */
export function FinalAction({ title, description, action, path, phrase, goTo, children }: FinalActionProps) {
  const [asking, setAsking] = useState(false);
  const { call, errorFor } = useCall("confirm", "role");
  const refusal = errorFor("confirm") ?? errorFor("role");

  async function act(confirm: string) {
    if (await call("DELETE", path, phrase && { confirm }, { refresh: false })) location.assign(goTo);
  }

  const button = (
    <Button variant={phrase ? "danger" : "secondary"} onClick={() => setAsking(true)}>
      {action}
    </Button>
  );
  return (
    <Section title={title} description={description} actions={button}>
      {asking && (
        <ConfirmDialog
          title={`${action}?`}
          action={action}
          phrase={phrase}
          onConfirm={act}
          onClose={() => setAsking(false)}
        >
          <div className="grid grid-cols-1 gap-3">
            <p>{children}</p>
            {refusal && <Notice tone="error">{refusal}</Notice>}
          </div>
        </ConfirmDialog>
      )}
    </Section>
  );
}
