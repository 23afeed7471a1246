"use client";

import type { ReactNode } from "react";
import { PageLink } from "@/components/dashboard/page-link";
import { useCall } from "@/components/dashboard/use-call";
import { usePolled, type Polling } from "@/components/dashboard/use-polled";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Actions, Sheet } from "@/components/ui/dialog";
import type { DeliveryView } from "@/lib/delivery-log/load-deliveries";
import { History } from "./history";
import { StatusBadge, subjectOf } from "./status";

const POLLING: Polling<DeliveryView> = {
  waitOf: ({ settledAt, hold, attempts }) => (settledAt ? null : hold || attempts > 1 ? 3000 : 600),
  stageOf: ({ settledAt }) => settledAt,
};

interface Props {
  delivery: DeliveryView;
  onClose(): void;
  children?: ReactNode;
}

export function DeliverySheet({ delivery: given, onClose, children }: Props) {
  const { api, base } = useWorkspace();
  const { call, pending } = useCall();
  const path = `${api}/deliveries/${given.id}`;
  const [delivery, follow] = usePolled(path, given, POLLING);
  const { stack, finding } = delivery;

  async function retry() {
    const queued = await call<DeliveryView>("POST", `${path}/retry`);
    if (queued) follow(queued);
  }

  return (
    <Sheet
      title={subjectOf(delivery)}
      description={`To ${delivery.target}${stack ? `, for the stack ${stack.name}` : ""}`}
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-5">
        <div role="status">
          <StatusBadge delivery={delivery} />
        </div>
        <History delivery={delivery} />
        {children}
        <Actions>
          {delivery.releaseId && (
            <PageLink href={`${base}/inbox?releaseId=${delivery.releaseId}`}>Read the release</PageLink>
          )}
          {stack && finding && (
            <PageLink href={`${base}/stacks/${stack.id}/findings?findingId=${finding.id}`}>
              See the finding
            </PageLink>
          )}
          {delivery.canRetry && (
            <Button disabled={pending} onClick={retry}>
              Retry
            </Button>
          )}
        </Actions>
      </div>
    </Sheet>
  );
}
