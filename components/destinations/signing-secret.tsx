import { useState } from "react";
import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { SecretDialog } from "@/components/ui/secret-dialog";
import type { DestinationView } from "@/lib/destinations/list-destinations";

export const SigningSecret = (props: { secret: string; onClose(): void }) => (
  <SecretDialog title="Copy the signing secret" {...props}>
    Give it to a Standard Webhooks library in your receiver, to verify that each request came from here. Then
    send a test.
  </SecretDialog>
);

export function RotateSecret({ destination, onClose }: { destination: DestinationView; onClose(): void }) {
  const { api } = useWorkspace();
  const { call } = useCall();
  const [secret, setSecret] = useState<string>();
  if (secret) return <SigningSecret secret={secret} onClose={onClose} />;

  async function rotate() {
    const path = `${api}/destinations/${destination.id}/secret`;
    setSecret(
      (await call<{ signingSecret: string }>("POST", path, undefined, { refresh: false }))?.signingSecret,
    );
  }
  return (
    <ConfirmDialog title="Rotate the signing secret?" action="Rotate" onConfirm={rotate} onClose={onClose}>
      <strong>{destination.label}</strong> gets a new secret. For 24 hours the old one signs each request too.
      To end it at once, rotate twice.
    </ConfirmDialog>
  );
}
