"use client";

import { MailPlus, Plus } from "lucide-react";
import { useState } from "react";
import { Page } from "@/components/dashboard/page-frame";
import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { DeliverySheet } from "@/components/deliveries/delivery-sheet";
import { MailNotice, type MailRoute } from "@/components/site/mail-notice";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import type { InstallView } from "@/lib/chat/installs/list-installs";
import type { DeliveryView } from "@/lib/delivery-log/load-deliveries";
import type { FormView } from "@/lib/destinations/forms";
import type { DestinationView } from "@/lib/destinations/list-destinations";
import { AddDialog } from "./add-dialog";
import { AddBots, type BotOffer } from "./add-bots";
import { AddForm, type OnAdded } from "./add-form";
import { countOf } from "./count-of";
import { Install } from "./install";
import { DestinationRow } from "./row";
import { RotateSecret, SigningSecret } from "./signing-secret";

interface Props {
  destinations: DestinationView[];
  installs: InstallView[];
  bots: BotOffer[];
  forms: FormView[];
  limit: number;
  mail: MailRoute;
}

export function Destinations({ destinations, installs, bots, forms, limit, mail }: Props) {
  const { api } = useWorkspace();
  const { call } = useCall();
  const [adding, setAdding] = useState(false);
  const [test, setTest] = useState<DeliveryView | null>(null);
  const [removing, setRemoving] = useState<DestinationView | null>(null);
  const [rotating, setRotating] = useState<DestinationView | null>(null);
  const [secret, setSecret] = useState<string>();
  const [changing, setChanging] = useState<DestinationView | null>(null);
  const formOf = ({ channel }: DestinationView) =>
    channel === "email" ? undefined : forms.find((form) => form.channel === channel);
  const onAdded: OnAdded = async ({ id, signingSecret }, wantsTest) => {
    setSecret(signingSecret);
    if (wantsTest) setTest(await call<DeliveryView>("POST", `${api}/destinations/${id}/test`));
  };
  const inbox = destinations.find(({ channel }) => channel === "inbox")!;
  const mailbox = mail.transport === "mailbox" && <MailNotice {...mail} />;
  const rowsOf = (installId: number | null) =>
    destinations
      .filter((destination) => destination.installId === installId)
      .map((destination) => (
        <DestinationRow
          key={destination.id}
          destination={destination}
          inbox={inbox}
          onTest={setTest}
          onChangeAddress={formOf(destination) && (() => setChanging(destination))}
          onRotate={formOf(destination)?.signed ? () => setRotating(destination) : undefined}
          onRemove={() => setRemoving(destination)}
        />
      ));

  return (
    <Page
      narrow
      title="Destinations"
      description="Where this workspace hears of releases."
      actions={
        <Button onClick={() => setAdding(true)}>
          <Plus /> Add a destination
        </Button>
      }
    >
      <Card>
        <ul aria-label="Destinations" className="divide-y">
          {rowsOf(null)}
        </ul>
      </Card>
      {destinations.some(({ state }) => state === "waiting") && mailbox}
      {destinations.length === 1 && (
        <Card>
          <EmptyState
            icon={MailPlus}
            title="Hear of releases where you work"
            text="Add an email address, a chat, a phone or a webhook, then choose it for the projects that you follow."
          />
        </Card>
      )}
      {installs.map((install) => (
        <Install key={install.id} install={install} rows={rowsOf(install.id)} />
      ))}
      <AddBots bots={bots} />

      {adding && <AddDialog forms={forms} limit={limit} onAdded={onAdded} onClose={() => setAdding(false)} />}
      {changing && (
        <Dialog
          title={`Change the address of ${changing.label}`}
          description="It keeps what it follows, and its pace."
          onClose={() => setChanging(null)}
        >
          <AddForm
            form={formOf(changing)!}
            changing={changing}
            onAdded={onAdded}
            onClose={() => setChanging(null)}
          />
        </Dialog>
      )}
      {secret && <SigningSecret secret={secret} onClose={() => setSecret(undefined)} />}
      {rotating && <RotateSecret destination={rotating} onClose={() => setRotating(null)} />}
      {test && (
        <DeliverySheet delivery={test} onClose={() => setTest(null)}>
          {destinations.find(({ id }) => id === test.destinationId)?.channel === "email" && mailbox}
        </DeliverySheet>
      )}
      {removing && (
        <ConfirmDialog
          title={`Remove ${removing.label}?`}
          action="Remove"
          phrase={removing.projects || removing.stacks ? removing.label : undefined}
          onConfirm={() =>
            call("DELETE", `${api}/destinations/${removing.id}`, undefined, { success: "Removed" })
          }
          onClose={() => setRemoving(null)}
        >
          {removing.projects + removing.stacks > 0 &&
            `It will no longer hear of ${countOf(removing, 1000)}. `}
          {removing.stacks > 0 && "Stacks themselves stay, with their other destinations. "}
          Its deliveries leave the log. This cannot be undone.
        </ConfirmDialog>
      )}
    </Page>
  );
}
