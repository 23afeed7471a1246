import { Figure } from "@/components/ui/figure";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Status } from "@/lib/operator/view-status";

const WORK = { send: "Messages waiting", scan: "Checks waiting", job: "Jobs waiting" };

export function Figures({ status: { backlog, scanning } }: { status: Status }) {
  return (
    <dl className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      <Figure label="Projects followed" value={scanning.projects}>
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
