"use client";

import { Newspaper } from "lucide-react";
import { FilterSelect, Pager, SearchBox } from "@/components/dashboard/filters";
import { useCall } from "@/components/dashboard/use-call";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { ActionsHead, Table, WideCell } from "@/components/ui/table";
import type { Permission } from "@/lib/newsletters/topics/permissions";

export function Permissions({ items, next }: { items: Permission[]; next: string | null }) {
  const { call } = useCall();
  const toggle = ({ workspaceId, name, allowed }: Permission) =>
    call(
      "PATCH",
      `/api/v1/operator/newsletters/${workspaceId}`,
      { allowed: !allowed },
      { success: `${name} may ${allowed ? "no longer" : "now"} send newsletters` },
    );

  return (
    <>
      <p className="max-w-2xl text-muted">
        A workspace that you allow can mail any address it imports, from this site’s sender. Stopping it
        freezes its topics, and deletes nothing.
      </p>
      <div className="flex flex-wrap gap-2">
        <SearchBox label="Name or owner" />
        <FilterSelect name="allowed" label="Show" options={{ "": "All", true: "Allowed" }} />
      </div>
      {items.length ? (
        <Table
          label="Workspaces"
          head={
            <>
              <th>Workspace</th>
              <th className="max-sm:hidden">Topics</th>
              <th>Newsletters</th>
              <ActionsHead />
            </>
          }
        >
          {items.map((row) => (
            <tr key={row.workspaceId}>
              <WideCell>
                <strong>{row.name}</strong>
                <p className="truncate text-small text-muted">{row.owners.join(", ")}</p>
              </WideCell>
              <td className="tabular-nums max-sm:hidden">{row.topics}</td>
              <td className="whitespace-nowrap *:align-middle">
                <Badge tone={row.allowed ? "good" : "outline"}>{row.allowed ? "Allowed" : "Off"}</Badge>
              </td>
              <td className="text-right whitespace-nowrap">
                <Button
                  variant="secondary"
                  size="small"
                  aria-label={`${row.allowed ? "Stop" : "Allow"} ${row.name} of ${row.owners[0] ?? "the operator"}`}
                  onClick={() => toggle(row)}
                >
                  {row.allowed ? "Stop" : "Allow"}
                </Button>
              </td>
            </tr>
          ))}
        </Table>
      ) : (
        <Card>
          <EmptyState
            icon={Newspaper}
            title="No workspace fits"
            text="Operators can always send the site's own topics."
          />
        </Card>
      )}
      <Pager next={next} />
    </>
  );
}
