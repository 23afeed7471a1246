"use client";

import { Layers, Plus } from "lucide-react";
import Link from "next/link";
import { Pager } from "@/components/dashboard/filters";
import { Page } from "@/components/dashboard/page-frame";
import { PageLink } from "@/components/dashboard/page-link";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { ListedStack } from "@/lib/stacks/views/list-stacks";
import type { Gravity } from "@/lib/stacks/views/measures";
import type { Summary } from "@/lib/stacks/views/summarise";
import { figure } from "@/lib/utils/figures";
import { Bar, partsOf } from "./bar";
import { useStackPaths } from "./paths";
import { Synced } from "./synced";
import { dependencies, GRAVITIES, STANDINGS, sum } from "./words";

function howFarBehind({ total, waiting, standing: { current, patch, minor, major } }: Summary) {
  const behind = patch + minor + major;
  if (waiting) return `Looking up ${figure(waiting)} more`;
  if (behind) return `${figure(behind)} behind${major ? `, ${figure(major)} by a major` : ""}`;
  if (!current) return total ? "Not known" : "";
  return current === total ? "All up to date" : "None known to be behind";
}

function StackCard({ stack }: { stack: ListedStack }) {
  const { base } = useStackPaths(stack.id);
  const { summary } = stack;
  return (
    <Card className="relative grid h-full grid-cols-1 content-start gap-3 p-4 transition-colors hover:border-edge">
      <div>
        <h2 className="truncate text-base font-semibold text-ink">
          <Link href={base} prefetch={false} className="after:absolute after:inset-0">
            {stack.name}
          </Link>
        </h2>
        <p className="text-small text-muted">
          <Synced stack={stack} />
        </p>
      </div>
      <div>
        <Bar parts={partsOf(STANDINGS, summary.standing)} className="h-2" />
        <p className="mt-1.5 flex flex-wrap justify-between gap-x-3 text-small tabular-nums">
          <span>{dependencies(summary.total)}</span>{" "}
          <span className="text-muted">{howFarBehind(summary)}</span>
        </p>
      </div>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {partsOf(GRAVITIES, summary.findings).map(({ value, label, count }) => (
          <Badge key={value} tone={GRAVITIES[value as Gravity].tone}>
            {figure(count)} {label.toLowerCase()}
          </Badge>
        ))}
        {summary.checked > 0 && !sum(summary.findings) && <Badge tone="good">No open findings</Badge>}
        {summary.checked < summary.total && (
          <Badge tone={summary.checked ? "outline" : "accent"}>
            {summary.checked ? figure(summary.total - summary.checked) : "Advisories"} not checked
          </Badge>
        )}
        {stack.syncError && (
          <Badge tone={stack.syncPartial ? "accent" : "danger"}>
            {stack.syncPartial ? "A file not read" : "Sync failed"}
          </Badge>
        )}
      </div>
    </Card>
  );
}

export function StackList({ items, next }: { items: ListedStack[]; next: string | null }) {
  const { base } = useWorkspace();
  const create = (
    <PageLink href={`${base}/stacks/new`} variant="primary">
      <Plus /> New stack
    </PageLink>
  );
  return (
    <Page
      title="Stacks"
      description="The versions you really run, and what matters to them."
      actions={items.length > 0 && create}
    >
      {items.length ? (
        <ul aria-label="Stacks" className="grid grid-cols-1 gap-4 md:grid-cols-2">
          {items.map((stack) => (
            <li key={stack.id}>
              <StackCard stack={stack} />
            </li>
          ))}
        </ul>
      ) : (
        <Card>
          <EmptyState
            icon={Layers}
            title="Start from a lockfile"
            text="See how far behind each dependency is and what breaks on the way to its latest version. Hear at once when a version you run has a serious vulnerability."
          >
            {create}
          </EmptyState>
        </Card>
      )}
      <Pager next={next} />
    </Page>
  );
}
