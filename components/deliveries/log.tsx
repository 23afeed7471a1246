"use client";

import { CircleHelp, RotateCw, ScrollText } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { FilterSelect, Pager, useFilters } from "@/components/dashboard/filters";
import { Page } from "@/components/dashboard/page-frame";
import { PageLink } from "@/components/dashboard/page-link";
import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, WideCell } from "@/components/ui/table";
import type { Explanation } from "@/lib/delivery-log/explain-release";
import type { DeliveryView } from "@/lib/delivery-log/load-deliveries";
import { DeliverySheet } from "./delivery-sheet";
import { ExplanationSheet } from "./explanation";
import { ReleasePicker } from "./release-picker";
import { StatusBadge, subjectOf } from "./status";

const STATUSES = {
  "": "Any status",
  waiting: "Waiting",
  sent: "Sent",
  failed: "Failed",
  cancelled: "Cancelled",
};

interface Props {
  page: { items: DeliveryView[]; next: string | null };
  destinations: { id: number; target: string }[];
  explanation: Explanation | null;
}

export function DeliveryLog({ page, destinations, explanation }: Props) {
  const { api } = useWorkspace();
  const { params, set } = useFilters();
  const { call, pending } = useCall();
  const [opened, setOpened] = useState<DeliveryView | null>(null);
  const [picking, setPicking] = useState(false);
  const filtered = ["status", "destinationId", "after"].some((name) => params.has(name));

  async function retryAll() {
    const destinationId = params.get("destinationId") ?? undefined;
    const reply = await call<{ retried: number }>("POST", `${api}/deliveries/retry`, { destinationId });
    if (reply) toast.success(`${reply.retried} queued again`);
  }

  return (
    <Page
      title="Deliveries"
      description="Every message of this workspace, and what became of it."
      actions={
        <Button variant="secondary" onClick={() => setPicking(true)}>
          <CircleHelp /> Why was I not told?
        </Button>
      }
    >
      <div hidden={!filtered && page.items.length === 0} className="flex flex-wrap gap-2">
        <FilterSelect name="status" label="Status" options={STATUSES} />
        <FilterSelect
          name="destinationId"
          label="Destination"
          options={{
            "": "Any destination",
            ...Object.fromEntries(destinations.map(({ id, target }) => [id, target])),
          }}
        />
        {page.items.some(({ canRetry }) => canRetry) && (
          <Button variant="secondary" className="sm:ml-auto" disabled={pending} onClick={retryAll}>
            <RotateCw /> Retry all failures
          </Button>
        )}
      </div>
      {page.items.length ? (
        <Rows deliveries={page.items} onOpen={setOpened} />
      ) : (
        <Empty filtered={filtered} />
      )}
      <Pager next={page.next} />

      {picking && <ReleasePicker onClose={() => setPicking(false)} />}
      {explanation && (
        <ExplanationSheet
          explanation={explanation}
          onOpen={setOpened}
          onClose={() => set({ releaseId: null })}
        />
      )}
      {opened && <DeliverySheet delivery={opened} onClose={() => setOpened(null)} />}
    </Page>
  );
}

function Rows({ deliveries, onOpen }: { deliveries: DeliveryView[]; onOpen(delivery: DeliveryView): void }) {
  return (
    <Table
      label="Deliveries"
      head={
        <>
          <th>Message</th>
          <th className="max-md:hidden">To</th>
          <th>Status</th>
          <th className="text-right max-sm:hidden">When</th>
        </>
      }
    >
      {deliveries.map((delivery) => {
        const when = <RelativeTime time={delivery.settledAt ?? delivery.queuedAt} />;
        return (
          <tr key={delivery.id} className="cursor-pointer" onClick={() => onOpen(delivery)}>
            <WideCell>
              <button className="block max-w-full cursor-pointer truncate font-medium text-ink">
                {subjectOf(delivery)}
              </button>
              <p className="truncate text-small text-muted">
                <span className="mr-2 sm:hidden">{when}</span>
                {delivery.stack && <span className="mr-2 font-medium">{delivery.stack.name}</span>}
                <span className="md:hidden">{delivery.target}</span>
                <span className="max-md:hidden">{delivery.hold?.message ?? delivery.reason}</span>
              </p>
            </WideCell>
            <td className="max-w-64 truncate text-muted max-md:hidden">{delivery.target}</td>
            <td>
              <StatusBadge delivery={delivery} />
            </td>
            <td className="text-right text-muted max-sm:hidden">{when}</td>
          </tr>
        );
      })}
    </Table>
  );
}

function Empty({ filtered }: { filtered: boolean }) {
  const { base } = useWorkspace();
  return (
    <Card>
      <EmptyState
        icon={ScrollText}
        title={filtered ? "No message fits these filters" : "Nothing has been sent yet"}
        text={
          filtered
            ? "Try another status or destination."
            : "When a project that you follow ships, each message about it is listed here. A test shows up too."
        }
      >
        <PageLink href={`${base}/${filtered ? "deliveries" : "destinations"}`}>
          {filtered ? "Clear the filters" : "Go to destinations"}
        </PageLink>
      </EmptyState>
    </Card>
  );
}
