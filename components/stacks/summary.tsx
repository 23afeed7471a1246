import Link from "next/link";
import type { ReactNode } from "react";
import { useFilters } from "@/components/dashboard/filters";
import { Card } from "@/components/ui/card";
import type { NotChecked } from "@/lib/stacks/views/not-checked";
import type { Summary } from "@/lib/stacks/views/summarise";
import { counted, figure } from "@/lib/utils/figures";
import { Bar, partsOf, type Part } from "./bar";
import { dependencies, GRAVITIES, NOT_CHECKED, STANDINGS, sum } from "./words";

interface ChartProps {
  title: string;
  aside: string;
  /** The table's filter that its parts set. */
  filter: string;
  parts: Part[];
  children?: ReactNode;
}

function Chart({ title, aside, filter, parts, children }: ChartProps) {
  const { params, hrefWith, set } = useFilters();
  const chosen = params.get(filter);
  const toggle = (value: string) => ({ [filter]: value === chosen ? null : value });
  return (
    <Card role="group" aria-label={title} className="grid grid-cols-1 content-start gap-3 p-4">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <h2 className="font-medium text-ink">{title}</h2>
        <p className="text-small text-muted tabular-nums">{aside}</p>
      </div>
      <Bar parts={parts} chosen={chosen} onChoose={(value) => set(toggle(value))} className="h-2.5" />
      <div className="-mx-2 -my-1 flex flex-wrap empty:hidden">
        {parts.map(({ value, label, fill, count }) => (
          <Link
            key={value}
            href={hrefWith(toggle(value))}
            replace
            scroll={false}
            prefetch={false}
            aria-current={value === chosen || undefined}
            className="flex items-center gap-1.5 rounded-md px-2 py-1 text-small hover:bg-wash aria-[current]:bg-wash aria-[current]:inset-ring aria-[current]:inset-ring-edge"
          >
            <span className={`size-2 rounded-full ${fill}`} />
            {label} <strong className="tabular-nums">{figure(count)}</strong>
          </Link>
        ))}
      </div>
      {children}
    </Card>
  );
}

/** How many dependencies were checked for advisories, and why the others were not. */
export function coverageOf({ checked, notChecked }: Summary) {
  const reasons = (Object.keys(NOT_CHECKED) as NotChecked[])
    .filter((why) => notChecked[why])
    .map((why) => `${NOT_CHECKED[why]} (${figure(notChecked[why])})`);
  const [done, rest] = [`${dependencies(checked)} checked for advisories.`, reasons.join(", ")];
  if (!checked) return `Advisories not checked: ${rest || "there are no dependencies yet"}.`;
  return rest ? `${done} Not checked: ${rest}.` : done;
}

export function SummaryCharts({ summary }: { summary: Summary }) {
  const { total, direct, standing, findings, checked } = summary;
  const open = sum(findings);
  const none = checked ? "None found" : "";
  return (
    <div className="grid grid-cols-1 gap-4 md:grid-cols-2">
      <Chart
        title="How far behind"
        aside={`${dependencies(total)}, ${figure(direct)} direct`}
        filter="standing"
        parts={partsOf(STANDINGS, standing)}
      />
      <Chart
        title="Open findings"
        aside={open ? counted(open, "finding") : none}
        filter="severity"
        parts={partsOf(GRAVITIES, findings)}
      >
        <p className="text-small text-muted">{coverageOf(summary)}</p>
      </Chart>
    </div>
  );
}
