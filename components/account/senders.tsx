"use client";

import { BellOff } from "lucide-react";
import { useState } from "react";
import { callApi } from "@/components/dashboard/call-api";
import { countOf } from "@/components/destinations/count-of";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import type { SenderView } from "@/lib/senders/list-senders";
import { figure } from "@/lib/utils/figures";

const nameOf = ({ workspace }: SenderView) => workspace ?? "Followed on the public page";

export function Senders({ senders }: { senders: SenderView[] }) {
  const [asked, setAsked] = useState<SenderView | "all">();
  const [stopped, setStopped] = useState<SenderView[]>([]);
  const [error, setError] = useState<string>();

  async function stop(which: SenderView | "all") {
    const body = which === "all" ? {} : { destinationId: which.destinationId };
    const answer = await callApi("POST", "/api/v1/account/senders/stop", body);
    setError(answer.ok ? undefined : `That did not work. ${answer.error}`);
    if (answer.ok) setStopped(which === "all" ? senders : [...stopped, which]);
    return true;
  }

  if (senders.length === 0) {
    return (
      <Card>
        <EmptyState
          icon={BellOff}
          title="Nobody else sends you alerts"
          text="A workspace can send to your address only after you agree. It is then listed here."
        />
      </Card>
    );
  }
  return (
    <>
      {error && <Notice tone="error">{error}</Notice>}
      {senders.map((sender) => (
        <Sender
          key={sender.destinationId}
          sender={sender}
          isStopped={stopped.includes(sender)}
          onStop={() => setAsked(sender)}
        />
      ))}
      {senders.length - stopped.length > 1 && (
        <Button variant="secondary" className="justify-self-end" onClick={() => setAsked("all")}>
          Stop all of them
        </Button>
      )}
      {asked && (
        <ConfirmDialog
          title={asked === "all" ? "Stop all these alerts?" : "Stop these alerts?"}
          action="Stop alerts"
          onConfirm={() => stop(asked)}
          onClose={() => setAsked(undefined)}
        >
          {asked !== "all" && <strong className="block">{nameOf(asked)}</strong>}
          These subscriptions end, and nothing more is sent unless you agree again.
        </ConfirmDialog>
      )}
    </>
  );
}

function Sender({ sender, isStopped, onStop }: { sender: SenderView; isStopped: boolean; onStop(): void }) {
  const { owner, projects, subscriptions, stacks } = sender;
  return (
    <Card className="overflow-hidden">
      <div className="flex items-center justify-between gap-3 p-4">
        <div className="min-w-0">
          <h2 className="font-semibold text-ink">{nameOf(sender)}</h2>
          <p className="text-small text-muted">
            {countOf({ projects, stacks: stacks.length })}
            {owner && ` · owned by ${owner}`}
          </p>
        </div>
        <div className="flex shrink-0" aria-live="polite">
          {isStopped ? (
            <Badge>Stopped</Badge>
          ) : (
            <Button variant="secondary" size="small" aria-label={`Stop ${nameOf(sender)}`} onClick={onStop}>
              Stop
            </Button>
          )}
        </div>
      </div>
      {!isStopped && projects + stacks.length > 0 && (
        <ul
          tabIndex={0}
          aria-label={`What ${nameOf(sender)} sends`}
          className="grid max-h-72 grid-cols-1 gap-2 overflow-y-auto border-t p-4"
        >
          {stacks.map((name, index) => (
            <li key={index}>
              <div className="flex flex-wrap items-center gap-x-2">
                <span className="font-medium text-ink">{name}</span> <Badge>Stack</Badge>
              </div>
              <p className="text-small text-muted">Releases and advisories of its dependencies</p>
            </li>
          ))}
          {subscriptions.map(({ project, paused, rule }, index) => (
            <li key={index}>
              <div className="flex flex-wrap items-center gap-x-2">
                <span className="font-medium text-ink">{project}</span> {paused && <Badge>Paused</Badge>}
              </div>
              <p className="text-small text-muted">{rule.join(" · ")}</p>
            </li>
          ))}
          {projects > subscriptions.length && (
            <li className="text-muted">And {figure(projects - subscriptions.length)} more.</li>
          )}
        </ul>
      )}
    </Card>
  );
}
