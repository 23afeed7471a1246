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
import { EmptyState } from "@/components/ui/empty-state";
import type { DeliveryView } from "@/lib/delivery-log/load-deliveries";
import type { DestinationView } from "@/lib/destinations/list-destinations";
import { AddDialog } from "./add-dialog";
import { countOf, DestinationRow } from "./row";

interface Props {
  destinations: DestinationView[];
  limit: number;
  mail: MailRoute;
}

export function Destinations({ destinations, limit, mail }: Props) {
  const { api } = useWorkspace();
  const { call } = useCall();
  const [adding, setAdding] = useState(false);
  const [test, setTest] = useState<DeliveryView | null>(null);
  const [removing, setRemoving] = useState<DestinationView | null>(null);
  const mailbox = mail.transport === "mailbox" && <MailNotice {...mail} />;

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
          {destinations.map((destination) => (
            <DestinationRow
              key={destination.id}
              destination={destination}
              onTest={setTest}
              onRemove={() => setRemoving(destination)}
            />
          ))}
        </ul>
      </Card>
      {destinations.some(({ state }) => state === "waiting") && mailbox}
      {destinations.length === 1 && (
        <Card>
          <EmptyState
            icon={MailPlus}
            title="Get releases by email too"
            text="Add your own address or a team's list, then choose it for the projects that you follow."
          />
        </Card>
      )}

      {adding && <AddDialog limit={limit} onClose={() => setAdding(false)} />}
      {test && (
        <DeliverySheet delivery={test} onClose={() => setTest(null)}>
          {mailbox}
        </DeliverySheet>
      )}
      {removing && (
        <ConfirmDialog
          title={`Remove ${removing.target}?`}
          action="Remove"
          phrase={removing.projects ? removing.target : undefined}
          onConfirm={() =>
            call("DELETE", `${api}/destinations/${removing.id}`, undefined, { success: "Removed" })
          }
          onClose={() => setRemoving(null)}
        >
          {removing.projects > 0 && `It will no longer hear of ${countOf(removing)}. `}
          Its deliveries leave the log. This cannot be undone.
        </ConfirmDialog>
      )}
    </Page>
  );
}
