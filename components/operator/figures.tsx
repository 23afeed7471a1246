import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Status } from "@/lib/operator/view-status";
import { figure } from "@/lib/utils/figures";

const WORK = { send: "Messages waiting", scan: "Checks waiting", job: "Jobs waiting" };

export function Figure({ label, value, children }: { label: string; value: number; children: ReactNode }) {
  return (
    <Card className="p-4">
      <dt className="text-small text-muted">{label}</dt>
      <dd className="mt-1 text-2xl font-semibold text-ink tabular-nums">{figure(value)}</dd>
      <dd className="text-small text-muted">{children}</dd>
    </Card>
  );
}

export function Figures({ status: { backlog, scanning } }: { status: Status }) {
  return (
    <dl className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      <Figure label="Projects followed" value={scanning.followed}>
        {scanning.oldestCheckAt ? (
          <>
            Oldest check <RelativeTime time={scanning.oldestCheckAt} />
          </>
        ) : (
          "None checked yet"
        )}
      </Figure>
      {backlog.map(({ work, due, oldestDueAt }) => (
        <Figure key={work} label={WORK[work]} value={due}>
          {oldestDueAt ? (
            <>
              Oldest due <RelativeTime time={oldestDueAt} />
            </>
          ) : (
            "No backlog"
          )}
        </Figure>
      ))}
    </dl>
  );
}
