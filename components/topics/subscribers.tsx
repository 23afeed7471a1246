"use client";

import { Download, Plus, Upload, Users } from "lucide-react";
import { useState } from "react";
import { FilterSelect, Pager, SearchBox, useFilters } from "@/components/dashboard/filters";
import { useCall } from "@/components/dashboard/use-call";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { MenuItem, RowMenu } from "@/components/ui/menu";
import { RelativeTime } from "@/components/ui/relative-time";
import { ActionsHead, Table, WideCell } from "@/components/ui/table";
import type { ReaderImportDetail } from "@/lib/newsletters/imports/view-imports";
import type { ReaderCounts, ReaderView } from "@/lib/newsletters/readers/list-readers";
import type { TopicView } from "@/lib/newsletters/topics/view-topic";
import { figure } from "@/lib/utils/figures";
import { AddSubscriber } from "./add-subscriber";
import { TopicPage, useTopicPaths } from "./frame";
import { ImportCard } from "./import-card";
import { ImportSheet } from "./import-sheet";

const STATUSES = {
  subscribed: { label: "Subscribed", tone: "good" },
  unsubscribed: { label: "Unsubscribed", tone: "neutral" },
  suppressed: { label: "Suppressed", tone: "danger" },
} as const;

function Rows({ api, items }: { api: string; items: ReaderView[] }) {
  const { call } = useCall();
  const [removing, setRemoving] = useState<ReaderView>();
  return (
    <>
      <Table
        label="Subscribers"
        head={
          <>
            <th>Subscriber</th>
            <th>Status</th>
            <th className="max-sm:hidden">Added</th>
            <ActionsHead />
          </>
        }
      >
        {items.map((reader) => {
          const { name, ...others } = reader.fields;
          return (
            <tr key={reader.id}>
              <WideCell>
                <strong>{reader.email}</strong>
                <p className="truncate text-small text-muted">
                  {[name, ...Object.entries(others).map((field) => field.join(": "))]
                    .filter(Boolean)
                    .join(" · ")}
                </p>
              </WideCell>
              <td className="whitespace-nowrap *:align-middle">
                <Badge tone={STATUSES[reader.status].tone}>{STATUSES[reader.status].label}</Badge>
              </td>
              <td className="whitespace-nowrap text-muted max-sm:hidden">
                <RelativeTime time={reader.createdAt} />
              </td>
              <td className="py-0 pl-0">
                <RowMenu label={`Actions for ${reader.email}`}>
                  <MenuItem danger onSelect={() => setRemoving(reader)}>
                    Remove
                  </MenuItem>
                </RowMenu>
              </td>
            </tr>
          );
        })}
      </Table>
      {removing && (
        <ConfirmDialog
          title={`Remove ${removing.email}?`}
          action="Remove"
          onConfirm={() => call("DELETE", `${api}/${removing.id}`, undefined, { success: "Removed" })}
          onClose={() => setRemoving(undefined)}
        >
          They leave this list, and their personal fields are deleted.{" "}
          {removing.status === "unsubscribed" && "Their unsubscribe stays in force."}
        </ConfirmDialog>
      )}
    </>
  );
}

interface SubscribersProps {
  topic: TopicView;
  page: { items: ReaderView[]; next: string | null };
  counts: ReaderCounts;
  imports: ReaderImportDetail[];
  maxFileBytes: number;
}

export function Subscribers({ topic, page, counts, imports, maxFileBytes }: SubscribersProps) {
  const api = `${useTopicPaths(topic.id).api}/subscribers`;
  const { params } = useFilters();
  const [open, setOpen] = useState<"add" | "import">();
  const total = counts.subscribed + counts.unsubscribed + counts.suppressed;
  const options = Object.entries(STATUSES).map(([status, { label }]) => [
    status,
    `${label} (${figure(counts[status as keyof ReaderCounts])})`,
  ]);
  const actions = (
    <>
      {total > 0 && (
        <ButtonLink href={`${api}/export`} variant="secondary">
          <Download /> Export
        </ButtonLink>
      )}
      <Button variant="secondary" onClick={() => setOpen("import")}>
        <Upload /> Import
      </Button>
      <Button onClick={() => setOpen("add")}>
        <Plus /> Add
      </Button>
    </>
  );
  return (
    <TopicPage topic={topic} actions={actions}>
      {imports.map((each) => (
        <ImportCard key={each.id} api={api} given={each} />
      ))}
      {total > 0 && (
        <div className="flex flex-wrap gap-2">
          <SearchBox label="Search addresses and names" />
          <FilterSelect
            name="status"
            label="Status"
            options={{ "": `All (${figure(total)})`, ...Object.fromEntries(options) }}
          />
        </div>
      )}
      {page.items.length ? (
        <Rows api={api} items={page.items} />
      ) : (
        <Card>
          {total && params.size ? (
            <EmptyState icon={Users} title="No subscriber fits" text="Try another search or status." />
          ) : (
            <EmptyState
              icon={Users}
              title="No subscribers yet"
              text="Import a CSV file of people who agreed to hear from you, or let them sign up themselves."
            >
              {topic.signUp && (
                <ButtonLink href={topic.url} variant="secondary">
                  Open the sign-up page
                </ButtonLink>
              )}
            </EmptyState>
          )}
        </Card>
      )}
      <Pager next={page.next} />
      {open === "add" && <AddSubscriber api={api} onClose={() => setOpen(undefined)} />}
      {open === "import" && (
        <ImportSheet api={api} maxBytes={maxFileBytes} onClose={() => setOpen(undefined)} />
      )}
    </TopicPage>
  );
}
