"use client";

import { Layers, SearchX } from "lucide-react";
import Link from "next/link";
import { FilterSelect, Pager, SearchBox, useFilters } from "@/components/dashboard/filters";
import { PageLink } from "@/components/dashboard/page-link";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Table } from "@/components/ui/table";
import type { DependencyPage } from "@/lib/stacks/views/list-dependencies";
import type { StackView } from "@/lib/stacks/views/view-stack";
import { figure } from "@/lib/utils/figures";
import { ColumnHeads, SortSelect } from "./columns";
import { DependencyRow } from "./dependency-row";
import { useStackPaths } from "./paths";
import { SummaryCharts } from "./summary";

export function Dependencies({ stack, page }: { stack: StackView; page: DependencyPage }) {
  const { base } = useStackPaths(stack.id);
  const before = Number(useFilters().params.get("after"));
  const { total, sources } = stack.summary;
  const { items, next, matching } = page;
  if (!total)
    return (
      <Card>
        <EmptyState
          icon={Layers}
          title="No dependencies yet"
          text="They appear with the first sync: from files that you add, a GitHub repository, or one line in CI."
        >
          <PageLink href={`${base}/settings#sync`}>Set up syncing</PageLink>
        </EmptyState>
      </Card>
    );

  return (
    <>
      <SummaryCharts summary={stack.summary} />
      <div className="flex flex-wrap gap-2">
        <SearchBox label="Search dependencies" />
        <FilterSelect
          name="direct"
          label="Type"
          options={{ "": "All types", true: "Direct", false: "Indirect" }}
        />
        {sources.length > 1 && (
          <FilterSelect
            name="source"
            label="Source"
            options={{ "": "All sources", ...Object.fromEntries(sources.map((id) => [id, id])) }}
          />
        )}
        <SortSelect />
      </div>
      {items.length ? (
        <Table label="Dependencies" head={<ColumnHeads />}>
          {items.map((dependency) => (
            <DependencyRow
              key={dependency.id}
              dependency={dependency}
              findingsPath={`${base}/findings`}
              showSource={sources.length > 1}
            />
          ))}
        </Table>
      ) : (
        <Card>
          <EmptyState
            icon={SearchX}
            title="Nothing matches"
            text="No dependency fits this search and these filters."
          >
            <PageLink href={base}>Show all</PageLink>
          </EmptyState>
        </Card>
      )}
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p className="text-small text-muted tabular-nums">
          {items.length > 0 &&
            `${figure(before + 1)}–${figure(before + items.length)} of ${figure(matching)} · `}
          <Link href={`${base}/settings#files`} prefetch={false} className="link hover:text-ink">
            Files read and skipped
          </Link>
        </p>
        <Pager next={next} />
      </div>
    </>
  );
}
