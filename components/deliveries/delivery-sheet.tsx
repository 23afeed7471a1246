"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button, buttonClass } from "@/components/ui/button";
import { Actions, Sheet } from "@/components/ui/dialog";
import type { DeliveryView } from "@/lib/delivery-log/load-deliveries";
import { History } from "./history";
import { StatusBadge, subjectOf } from "./status";
import { useProgress } from "./use-progress";

interface Props {
  delivery: DeliveryView;
  onClose(): void;
  children?: ReactNode;
}

export function DeliverySheet({ delivery: given, onClose, children }: Props) {
  const { api, base } = useWorkspace();
  const { call, pending } = useCall();
  const [delivery, follow] = useProgress(given);
  const { stack, finding } = delivery;

  async function retry() {
    const queued = await call<DeliveryView>("POST", `${api}/deliveries/${delivery.id}/retry`);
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
            <Link
              prefetch={false}
              href={`${base}/inbox?releaseId=${delivery.releaseId}`}
              className={buttonClass({ variant: "secondary" })}
            >
              Read the release
            </Link>
          )}
          {stack && finding && (
            <Link
              prefetch={false}
              href={`${base}/stacks/${stack.id}/findings?findingId=${finding.id}`}
              className={buttonClass({ variant: "secondary" })}
            >
              See the finding
            </Link>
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
