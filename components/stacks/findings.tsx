"use client";

import { ArrowLeft, RefreshCw, ShieldCheck, ShieldQuestion, X } from "lucide-react";
import Link from "next/link";
import { useCallback, useState } from "react";
import { FilterSelect, Pager, useFilters } from "@/components/dashboard/filters";
import { PageLink } from "@/components/dashboard/page-link";
import { useCall } from "@/components/dashboard/use-call";
import { useRefreshWhile } from "@/components/dashboard/use-refresh";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { FindingsPage } from "@/lib/stacks/findings/list-findings";
import type { StackView } from "@/lib/stacks/views/view-stack";
import { figure } from "@/lib/utils/figures";
import { FindingCard, type ShownFinding } from "./finding-card";
import { useStackPaths } from "./paths";
import { coverageOf } from "./summary";
import { GRAVITIES } from "./words";

const SEVERITIES = Object.entries(GRAVITIES).flatMap(([value, { label }]) =>
  value === "other" ? [] : [[value, label]],
);

/** A check that fails as the last did changes nothing that the page could wait for. */
const WATCH_FOR = 15_000;

function CheckNow({ stack }: { stack: StackView }) {
  const { api } = useStackPaths(stack.id);
  const { call, pending } = useCall();
  const [asked, setAsked] = useState<{ at: number; last: string | null }>();
  const last = stack.advisoriesCheckedAt;
  useRefreshWhile(
    useCallback(() => asked?.last === last && Date.now() - asked.at < WATCH_FOR, [asked, last]),
  );

  async function check() {
    if (await call("POST", `${api}/check`, undefined, { success: "Asking OSV" }))
      setAsked({ at: Date.now(), last });
  }
  return (
    <div className="ml-auto flex items-center gap-3">
      {last && (
        <p className="text-small text-muted">
          Checked <RelativeTime time={last} />
        </p>
      )}
      <Button variant="secondary" disabled={pending} onClick={check}>
        <RefreshCw /> Check now
      </Button>
    </div>
  );
}

function NoFindings({ stack }: { stack: StackView }) {
  const { params } = useFilters();
  const { checked } = stack.summary;
  const status = params.get("status") ?? "open";
  const narrowed = params.has("severity") || params.has("package");
  const texts: Record<string, string> = {
    open: coverageOf(stack.summary),
    dismissed: "Dismiss a finding that does not affect you. It is kept here, with who dismissed it and why.",
    resolved: "A finding comes here when it no longer concerns a version that you run.",
  };
  const isUnknown = status === "open" && !checked;
  return (
    <Card>
      <EmptyState
        icon={isUnknown ? ShieldQuestion : ShieldCheck}
        title={isUnknown ? "Not checked" : `No ${status} findings${narrowed ? " match" : ""}`}
        text={texts[status]}
      />
    </Card>
  );
}

interface FindingsProps {
  stack: StackView;
  /** Null where the address names a finding that is no longer kept. */
  page: (Omit<FindingsPage, "items"> & { items: ShownFinding[] }) | null;
}

export function Findings({ stack, page }: FindingsProps) {
  const { base } = useStackPaths(stack.id);
  const { params, hrefWith } = useFilters();
  const cards = page?.items.map((finding) => (
    <FindingCard key={finding.id} stackId={stack.id} finding={finding} />
  ));

  if (!page || params.has("findingId"))
    return (
      <>
        <Link
          href={`${base}/findings`}
          prefetch={false}
          className="flex w-fit items-center gap-1.5 text-muted hover:text-ink"
        >
          <ArrowLeft /> All findings
        </Link>
        {cards ?? (
          <Notice>
            This finding is no longer kept. Findings are forgotten 30 days after they are resolved.
          </Notice>
        )}
      </>
    );

  const { open, dismissed, resolved } = page.counts;
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <FilterSelect
          name="status"
          label="Status"
          options={{
            "": `Open (${figure(open)})`,
            dismissed: `Dismissed (${figure(dismissed)})`,
            resolved: `Resolved (${figure(resolved)})`,
          }}
        />
        <FilterSelect
          name="severity"
          label="Severity"
          options={{ "": "All severities", ...Object.fromEntries(SEVERITIES) }}
        />
        {params.has("package") && (
          <PageLink href={hrefWith({ package: null })}>
            <span className="sr-only">Remove the filter</span> {params.get("package")} <X />
          </PageLink>
        )}
        <CheckNow stack={stack} />
      </div>
      {page.items.length ? (
        <div className="grid grid-cols-1 gap-3">{cards}</div>
      ) : (
        <NoFindings stack={stack} />
      )}
      {page.items.length > 0 && <p className="text-small text-muted">{coverageOf(stack.summary)}</p>}
      <Pager next={page.next} />
    </>
  );
}
