import { ImportFrame } from "@/components/dashboard/import-frame";
import { usePolled, type Polling } from "@/components/dashboard/use-polled";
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

const POLLING: Polling<ReaderImportDetail> = {
  waitOf: ({ finishedAt }) => (finishedAt ? null : 600),
  stageOf: ({ finishedAt }) => finishedAt,
};

export function ImportCard({ api, given }: { api: string; given: ReaderImportDetail }) {
  const path = `${api}/imports/${given.id}`;
  const [{ total, added, duplicate, suppressed, invalid, firstRows, finishedAt }] = usePolled(
    path,
    given,
    POLLING,
  );
  const done = added + duplicate + suppressed + invalid;
  const counts = Object.entries({ added, duplicate, suppressed, invalid }).map(
    ([word, count]) => `${figure(count)} ${word} · `,
  );
  const summary = finishedAt && (
    <>
      {counts.join("")}
      <RelativeTime time={finishedAt} />
    </>
  );
  return (
    <ImportFrame {...{ path, total, done, summary }} title={finishedAt ? "Imported" : "Importing"}>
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
    </ImportFrame>
  );
}
