"use client";

import { Eye, SearchX } from "lucide-react";
import { useState } from "react";
import { FilterSelect, Pager, SearchBox, useFilters } from "@/components/dashboard/filters";
import { PageLink } from "@/components/dashboard/page-link";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { ActionsHead, Table } from "@/components/ui/table";
import type { Choices } from "@/lib/following/choose-destination";
import type { SubscriptionView } from "@/lib/following/list-following";
import { counted, figure } from "@/lib/utils/figures";
import { useEdits, type Action } from "./edits";
import { HEALTH } from "./health";
import { Row, TICK } from "./row";

const HEALTHS = Object.fromEntries(Object.entries(HEALTH).map(([value, { label }]) => [value, label]));
const BULK: Record<Action, string> = {
  rule: "Edit rule",
  move: "Move",
  pause: "Pause",
  resume: "Resume",
  delete: "Delete",
};

function Filters({ choices }: { choices: Choices }) {
  const destinations = Object.fromEntries(choices.items.map(({ id, label }) => [id, label]));
  return (
    <div className="flex gap-2 max-sm:-mx-4 max-sm:overflow-x-auto max-sm:px-4 max-sm:*:shrink-0 max-sm:*:first:basis-42 sm:flex-wrap">
      <SearchBox label="Search projects" />
      <FilterSelect name="health" label="Health" options={{ "": "Any health", ...HEALTHS }} />
      <FilterSelect
        name="status"
        label="Status"
        options={{ "": "Any status", active: "Active", paused: "Paused" }}
      />
      <FilterSelect
        name="destinationId"
        label="Destination"
        options={{ "": "Any destination", ...destinations }}
      />
      <FilterSelect
        name="sort"
        label="Sort"
        options={{ "": "Last added", name: "By name", released: "Last released" }}
      />
    </div>
  );
}

function Nothing({ filtered }: { filtered: boolean }) {
  const { base } = useWorkspace();
  return (
    <Card>
      {filtered ? (
        <EmptyState
          icon={SearchX}
          title="Nothing matches"
          text="No subscription fits this search and these filters."
        >
          <PageLink href={`${base}/following`} size="small">
            Clear filters
          </PageLink>
        </EmptyState>
      ) : (
        <EmptyState
          icon={Eye}
          title="Nothing followed yet"
          text="Add a repository or a package above, or import your GitHub stars. You hear of each release from then on, and of none before."
        />
      )}
    </Card>
  );
}

interface SubscriptionsProps {
  page: { items: SubscriptionView[]; next: string | null; total: number };
  filter: Record<string, string | undefined>;
  choices: Choices;
  /** The page is not refreshed until the import ends, so it cannot say that nothing is followed. */
  importing: boolean;
}

export function Subscriptions({
  page: { items, next, total },
  filter,
  choices,
  importing,
}: SubscriptionsProps) {
  const { base } = useWorkspace();
  const { params } = useFilters();
  // Ticks belong to the view in which they were made.
  const none = { view: params.toString(), ids: [] as number[], all: false };
  const [ticks, setTicks] = useState(none);
  if (ticks.view !== none.view) setTicks(none);
  const rows = items.filter(({ id }) => ticks.all || ticks.ids.includes(id));
  const tick = (chosen: SubscriptionView[]) => setTicks({ ...none, ids: chosen.map(({ id }) => id) });
  const { begin, dialog } = useEdits(choices, () => tick([]));

  const filtered = Object.values(filter).some(Boolean) || params.has("after");
  if (items.length === 0 && !filtered) return !importing && <Nothing filtered={false} />;
  const wholePage = rows.length === items.length;

  const head = (
    <>
      <th className="pr-0">
        <input
          type="checkbox"
          aria-label="Select this page"
          checked={wholePage}
          onChange={() => tick(wholePage ? [] : items)}
          className={TICK}
        />
      </th>
      <th>Project and rule</th>
      <th className="max-lg:hidden">Destination</th>
      <th className="max-sm:hidden">Health</th>
      <th className="max-sm:hidden">Last release</th>
      <ActionsHead />
    </>
  );

  return (
    <div className="grid grid-cols-1 gap-3">
      <Filters choices={choices} />
      {items.length === 0 ? (
        <Nothing filtered />
      ) : (
        <Table label="Subscriptions" head={head}>
          {items.map((row) => (
            <Row
              key={row.id}
              row={row}
              inboxPath={`${base}/inbox`}
              ticked={rows.includes(row)}
              onTick={() => tick(rows.includes(row) ? rows.filter((each) => each !== row) : [...rows, row])}
              onAction={(action) => begin(action, { rows: [row] })}
            />
          ))}
        </Table>
      )}
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="text-small text-muted tabular-nums">
          {items.length < total && `${items.length} of `}
          {total > 0 && counted(total, "subscription")}
        </p>
        <Pager next={next} />
      </div>
      {rows.length > 0 && (
        <Card
          role="group"
          aria-label="Selection"
          className="sticky bottom-4 mx-auto flex flex-wrap items-center justify-center gap-1 border-edge p-2 shadow-lg sm:gap-1.5"
        >
          <div className="flex items-center justify-center gap-1.5 max-sm:w-full">
            <span role="status" className="px-1 font-medium text-ink">
              {ticks.all ? `All ${figure(total)}` : rows.length} selected
            </span>
            {wholePage && items.length < total && !ticks.all && (
              <Button variant="quiet" size="small" onClick={() => setTicks({ ...none, all: true })}>
                Select all {figure(total)}
              </Button>
            )}
          </div>
          {Object.entries(BULK).map(([action, label]) => (
            <Button
              key={action}
              className="max-sm:px-2"
              variant="secondary"
              size="small"
              onClick={() =>
                begin(action as Action, { rows, all: ticks.all ? { filter, total } : undefined })
              }
            >
              {label}
            </Button>
          ))}
        </Card>
      )}
      {dialog}
    </div>
  );
}
