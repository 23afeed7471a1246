"use client";

import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { callApi } from "@/components/dashboard/call-api";
import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { RelativeTime } from "@/components/ui/relative-time";
import type { ImportView } from "@/lib/following/imports/view-imports";
import { figure } from "@/lib/utils/figures";

const POLL_EVERY = { working: 700, waiting: 5000 };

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

/** Keeps an import current, and the table too whenever it stops or starts to wait. */
function useLive(given: ImportView) {
  const { api } = useWorkspace();
  const router = useRouter();
  const [polled, setPolled] = useState(given);
  const current = given.finishedAt ? given : polled;
  useEffect(() => {
    if (current.finishedAt) return;
    const timer = setTimeout(
      async () => {
        const answer = await callApi<ImportView>("GET", `${api}/imports/${current.id}`);
        if (!answer.ok && [401, 404].includes(answer.status)) return router.refresh();
        const next = answer.ok ? answer.data : { ...current };
        setPolled(next);
        if (next.finishedAt || (next.waitsUntil && next.waitsUntil !== current.waitsUntil)) router.refresh();
      },
      current.waitsUntil ? POLL_EVERY.waiting : POLL_EVERY.working,
    );
    return () => clearTimeout(timer);
  }, [api, router, current]);
  return current;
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
  const { call } = useCall();
  const current = useLive(given);
  const { id, list, owner, done, total, note, waitsUntil, finishedAt, failures } = current;
  const what = owner ? `the ${list} of ${owner}` : list === "file" ? "the file" : "the pasted list";
  const title = `${finishedAt ? "Import of" : "Importing"} ${what}`;
  const progress = total === null ? "Reading the list…" : `${figure(done)} of ${figure(total)}`;
  return (
    <Card role="region" aria-label={title} className="grid grid-cols-1 gap-2.5 p-4">
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <h2 className="font-medium text-ink">{title}</h2>
          <p role="status" className="text-small text-muted tabular-nums">
            {finishedAt ? summaryOf(current) : `${progress} · You can leave this page.`}
          </p>
        </div>
        <Button
          variant="quiet"
          size="small"
          className="shrink-0"
          onClick={() => call("DELETE", `${api}/imports/${id}`)}
        >
          {finishedAt ? "Dismiss" : "Stop"}
        </Button>
      </div>
      {!finishedAt && <Progress label={title} value={done} max={total} />}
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
    </Card>
  );
}

export const Imports = ({ imports }: { imports: ImportView[] }) =>
  imports.map((each) => <ImportCard key={each.id} given={each} />);
