"use client";

import { MailCheck } from "lucide-react";
import { useState } from "react";
import { Pager, SearchBox, useFilters } from "@/components/dashboard/filters";
import { useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { ActionsHead, Table, WideCell } from "@/components/ui/table";
import type { Suppression } from "@/lib/operator/suppressions";

export function Suppressed({ items, next }: { items: Suppression[]; next: string | null }) {
  const { call } = useCall();
  const { params } = useFilters();
  const [lifting, setLifting] = useState<Suppression | null>(null);

  return (
    <>
      <SearchBox label="Search addresses" />
      {items.length ? (
        <Table
          label="Suppressed addresses"
          head={
            <>
              <th>Address</th>
              <th className="max-sm:hidden">Since</th>
              <ActionsHead />
            </>
          }
        >
          {items.map((row) => (
            <tr key={row.addressId}>
              <WideCell>
                <strong>{row.email}</strong>
                <p className="truncate text-small text-muted">{row.reason}</p>
              </WideCell>
              <td className="text-muted max-sm:hidden">
                <RelativeTime time={row.since} />
              </td>
              <td className="whitespace-nowrap">
                <Button
                  variant="secondary"
                  size="small"
                  aria-label={`Lift ${row.email}`}
                  onClick={() => setLifting(row)}
                >
                  Lift
                </Button>
              </td>
            </tr>
          ))}
        </Table>
      ) : (
        <Card>
          <EmptyState
            icon={MailCheck}
            title={params.has("q") ? "No suppressed address fits" : "No address is suppressed"}
            text="An address that bounces for good, or marks a mail as spam, gets no more mail and is listed here."
          />
        </Card>
      )}
      <Pager next={next} />
      {lifting && (
        <ConfirmDialog
          title={`Mail ${lifting.email} again?`}
          action="Lift the suppression"
          onConfirm={() =>
            call("DELETE", `/api/v1/operator/suppressions/${lifting.addressId}`, undefined, {
              success: "Lifted",
            })
          }
          onClose={() => setLifting(null)}
        >
          {lifting.reason} Lift this only if its owner asks: more bounces or complaints harm all of the site’s
          mail. Your provider may keep a list of its own.
        </ConfirmDialog>
      )}
    </>
  );
}
