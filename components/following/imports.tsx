"use client";

import { useState } from "react";
import { ImportFrame } from "@/components/dashboard/import-frame";
import { usePolled, type Polling } from "@/components/dashboard/use-polled";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ImportView } from "@/lib/following/imports/view-imports";
import { figure } from "@/lib/utils/figures";

const POLLING: Polling<ImportView> = {
  waitOf: ({ finishedAt, waitsUntil }) => (finishedAt ? null : waitsUntil ? 5000 : 700),
  stageOf: ({ finishedAt, waitsUntil }) => finishedAt ?? waitsUntil,
};

function summaryOf({ added, changed, already, skipped, failures }: ImportView) {
  const lesser: [number, string][] = [
    [changed, "changed"],
    [already, "followed already"],
    [skipped.archived, "archived skipped"],
    [skipped.forks, skipped.forks === 1 ? "fork skipped" : "forks skipped"],
    [failures.length, "not followed"],
  ];
  const parts = lesser.filter(([count]) => count).map(([count, words]) => `${figure(count)} ${words}`);
  return [`${figure(added)} added`, ...parts].join(" · ");
}

function Failures({ failures }: Pick<ImportView, "failures">) {
  const [open, setOpen] = useState(failures.length <= 5);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)} className="text-small">
      <summary className="w-fit cursor-pointer rounded-xs font-medium hover:text-ink">Not followed</summary>
      {open && (
        <ul tabIndex={0} aria-label="Not followed" className="mt-1.5 grid max-h-48 gap-1 overflow-y-auto">
          {failures.map(({ name, reason }, index) => (
            <li key={index}>
              <span className="mr-1 text-ink">{name}</span> <span className="text-muted">{reason}</span>
            </li>
          ))}
        </ul>
      )}
    </details>
  );
}

function ImportCard({ given }: { given: ImportView }) {
  const { api } = useWorkspace();
  const path = `${api}/imports/${given.id}`;
  const [current] = usePolled(path, given, POLLING);
  const { list, owner, done, total, note, waitsUntil, finishedAt, failures } = current;
  const what = owner ? `the ${list} of ${owner}` : list === "file" ? "the file" : "the pasted list";
  const title = `${finishedAt ? "Import of" : "Importing"} ${what}`;
  return (
    <ImportFrame {...{ path, title, total, done }} summary={finishedAt && summaryOf(current)}>
      {note && (
        <Notice tone="warning">
          {note}
          {waitsUntil && (
            <>
              {" "}
              Next try: <RelativeTime time={waitsUntil} due />.
            </>
          )}
        </Notice>
      )}
      {failures.length > 0 && <Failures failures={failures} />}
    </ImportFrame>
  );
}

export const Imports = ({ imports }: { imports: ImportView[] }) =>
  imports.map((each) => <ImportCard key={each.id} given={each} />);
