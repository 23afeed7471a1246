"use client";

import { useState } from "react";
import { FilterSelect } from "@/components/dashboard/filters";
import { Section } from "@/components/dashboard/page-frame";
import { useWorkspace } from "@/components/dashboard/workspace";
import type { Series } from "@/components/ui/bars";
import { Chart } from "@/components/ui/chart";
import { Table } from "@/components/ui/table";
import type { Counts } from "@/lib/operator/view-delivery-counts";
import { figure } from "@/lib/utils/figures";

const SENT: Series<"sent">[] = [{ key: "sent", name: "Sent", colour: "var(--color-good)" }];
const TROUBLE: Series<"failed" | "deferred">[] = [
  { key: "failed", name: "Failed", colour: "var(--color-danger)" },
  { key: "deferred", name: "Put off", colour: "var(--color-accent)" },
];
const ALL = [...SENT, ...TROUBLE];

export function Charts({ counts: { range, points: given } }: { counts: Counts }) {
  const { timeZone } = useWorkspace().user;
  const [tabled, setTabled] = useState(false);
  const format = new Intl.DateTimeFormat(
    "en-GB",
    range === "day" ? { timeStyle: "short", timeZone } : { day: "numeric", month: "short", timeZone: "UTC" },
  );
  const points = given.map((point) => ({ ...point, label: format.format(new Date(point.at)) }));

  return (
    <Section
      title="Deliveries and failures"
      description="Failed includes bounces and complaints. What is put off is tried again."
      actions={
        <FilterSelect name="range" label="Time" options={{ "": "Last 24 hours", month: "Last 30 days" }} />
      }
    >
      <div className="grid grid-cols-1 gap-6 lg:grid-cols-2">
        <Chart points={points} series={SENT} />
        <Chart points={points} series={TROUBLE} />
      </div>
      <details onToggle={(event) => setTabled(event.currentTarget.open)}>
        <summary className="w-fit cursor-pointer text-small text-muted hover:text-ink">
          Show as a table
        </summary>
        {tabled && (
          <div className="mt-3 whitespace-nowrap">
            <Table
              label="Deliveries and failures"
              head={["When", ...ALL.map(({ name }) => name)].map((name) => (
                <th key={name}>{name}</th>
              ))}
            >
              {points.toReversed().map((point) => (
                <tr key={point.at}>
                  <td>{point.label}</td>
                  {ALL.map(({ key }) => (
                    <td key={key}>{figure(point[key])}</td>
                  ))}
                </tr>
              ))}
            </Table>
          </div>
        )}
      </details>
    </Section>
  );
}
