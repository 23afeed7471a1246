import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { callApi } from "@/components/dashboard/call-api";
import { useCall } from "@/components/dashboard/use-call";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Progress } from "@/components/ui/progress";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ReaderImportDetail } from "@/lib/newsletters/imports/view-imports";
import { figure } from "@/lib/utils/figures";

export function InvalidRows({ rows, total }: { rows: { row: number; reason: string }[]; total: number }) {
  if (total === 0) return null;
  return (
    <ul aria-label="Invalid rows" className="grid gap-1 text-small text-muted">
      {rows.map(({ row, reason }) => (
        <li key={row}>
          <strong>Row {row}:</strong> {reason}
        </li>
      ))}
      {total > rows.length && <li>And {figure(total - rows.length)} more.</li>}
    </ul>
  );
}

function RowNumbers({ label, rows, total }: { label: string; rows: number[]; total: number }) {
  if (total === 0) return null;
  return (
    <p className="text-muted">
      <strong>{label}:</strong> {total > 1 ? "rows" : "row"} {rows.join(", ")}
      {total > rows.length && ` and ${figure(total - rows.length)} more`}
    </p>
  );
}

/** An import, kept current until it ends. The list behind it is then refreshed. */
function useLive(path: string, given: ReaderImportDetail) {
  const router = useRouter();
  const [polled, setPolled] = useState(given);
  const current = given.finishedAt ? given : polled;
  useEffect(() => {
    if (current.finishedAt) return;
    const timer = setTimeout(async () => {
      const answer = await callApi<ReaderImportDetail>("GET", path);
      if (answer.ok ? answer.data.finishedAt : [401, 404].includes(answer.status)) router.refresh();
      else setPolled(answer.ok ? answer.data : { ...current });
    }, 600);
    return () => clearTimeout(timer);
  }, [path, router, current]);
  return current;
}

export function ImportCard({ api, given }: { api: string; given: ReaderImportDetail }) {
  const path = `${api}/imports/${given.id}`;
  const { call } = useCall();
  const { total, added, duplicate, suppressed, invalid, firstRows, finishedAt } = useLive(path, given);
  const done = added + duplicate + suppressed + invalid;
  const summary = Object.entries({ added, duplicate, suppressed, invalid }).map(
    ([word, count]) => `${figure(count)} ${word}`,
  );
  return (
    <Card className="grid grid-cols-1 gap-2.5 p-4">
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <h2 className="font-medium text-ink">
            {finishedAt ? (
              <>
                Imported <RelativeTime time={finishedAt} />
              </>
            ) : (
              "Importing"
            )}
          </h2>
          <p role="status" className="text-small text-muted tabular-nums">
            {finishedAt
              ? summary.join(" · ")
              : `${figure(done)} of ${figure(total)} · You can leave this page.`}
          </p>
        </div>
        <Button variant="quiet" size="small" className="shrink-0" onClick={() => call("DELETE", path)}>
          {finishedAt ? "Dismiss" : "Stop"}
        </Button>
      </div>
      {!finishedAt && <Progress label="Importing" value={done} max={total} />}
      {finishedAt && added < total && (
        <details className="text-small">
          <summary className="w-fit cursor-pointer rounded-xs font-medium hover:text-ink">
            Rows that were not added
          </summary>
          <div className="mt-2 grid gap-1">
            <RowNumbers label="Subscribed already" rows={firstRows.duplicate} total={duplicate} />
            <RowNumbers
              label="Unsubscribed, bounced or complained"
              rows={firstRows.suppressed}
              total={suppressed}
            />
            <InvalidRows rows={firstRows.invalid} total={invalid} />
            <a href={`${path}/report`} className="w-fit link text-ink">
              Download them all
            </a>
          </div>
        </details>
      )}
    </Card>
  );
}
