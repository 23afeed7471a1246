import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Progress } from "@/components/ui/progress";
import { figure } from "@/lib/utils/figures";
import { useCall } from "./use-call";

interface ImportFrameProps {
  /** What is sent a DELETE, to stop or dismiss it. */
  path: string;
  title: string;
  /** Null until the whole list has been read. */
  total: number | null;
  done: number;
  /** Once it has ended. */
  summary: ReactNode;
  children: ReactNode;
}

/** The card of an import of projects or of subscribers. */
export function ImportFrame({ path, title, total, done, summary, children }: ImportFrameProps) {
  const { call } = useCall();
  const progress = total === null ? "Reading the list…" : `${figure(done)} of ${figure(total)}`;
  return (
    <Card role="region" aria-label={title} className="grid grid-cols-1 gap-2.5 p-4">
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <h2 className="font-medium text-ink">{title}</h2>
          <p role="status" className="text-small text-muted tabular-nums">
            {summary || `${progress} · You can leave this page.`}
          </p>
        </div>
        <Button variant="quiet" size="small" className="shrink-0" onClick={() => call("DELETE", path)}>
          {summary ? "Dismiss" : "Stop"}
        </Button>
      </div>
      {!summary && <Progress label={title} value={done} max={total} />}
      {children}
    </Card>
  );
}
