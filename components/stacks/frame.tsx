"use client";

import { RefreshCw, Upload } from "lucide-react";
import { useCallback, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { Page } from "@/components/dashboard/page-frame";
import { Tabs } from "@/components/dashboard/tabs";
import { useCall } from "@/components/dashboard/use-call";
import { useRefreshWhile } from "@/components/dashboard/use-refresh";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { RelativeTime } from "@/components/ui/relative-time";
import type { SyncReport } from "@/lib/stacks/sync/replies";
import type { StackView } from "@/lib/stacks/views/view-stack";
import { figure } from "@/lib/utils/figures";
import { useStackPaths } from "./paths";
import { Synced } from "./synced";
import { UpdateSheet } from "./update-sheet";
import { sum } from "./words";

function LookUps({ stack }: { stack: StackView }) {
  const { total, waiting, notChecked } = stack.summary;
  const isMoving = waiting > 0 || notChecked.waiting > 0;
  useRefreshWhile(useCallback(() => isMoving, [isMoving]));
  if (!isMoving) return null;
  const label = waiting ? "Looking up versions" : "Checking for advisories";
  return (
    <div className="grid grid-cols-1 gap-2">
      <p className="flex flex-wrap justify-between gap-x-3 text-small tabular-nums">
        <strong>
          {label}
          {waiting ? `: ${figure(total - waiting)} of ${figure(total)}` : "…"}
        </strong>
        <span className="text-muted">You can leave this page.</span>
      </p>
      <Progress label={label} value={total - waiting} max={waiting ? total : null} />
    </div>
  );
}

interface FailureProps {
  of: "sync" | "check";
  title: string;
  cause: string | null;
  lastGood: string | null;
}

function Failure({ of, title, cause, lastGood }: FailureProps) {
  if (!cause) return null;
  return (
    <Notice tone="warning">
      <span className="font-medium">{title}</span> {cause}{" "}
      {lastGood && (
        <>
          The last good {of} was <RelativeTime time={lastGood} />.
        </>
      )}
    </Notice>
  );
}

function SyncNow({ stackId }: { stackId: number }) {
  const { api } = useStackPaths(stackId);
  const { call, pending } = useCall();
  async function sync() {
    const report = await call<SyncReport>("POST", `${api}/repository/sync`);
    if (report) toast.success(report.message);
  }
  return (
    <Button variant="secondary" disabled={pending} onClick={sync}>
      <RefreshCw className={pending ? "motion-safe:animate-spin" : ""} /> Sync now
    </Button>
  );
}

/** The heading, the tabs and the notices of a stack's pages. */
export function StackPage({ stack, children }: { stack: StackView; children: ReactNode }) {
  const { base } = useStackPaths(stack.id);
  const [updating, setUpdating] = useState(false);
  const [open, { checked }] = [sum(stack.summary.findings), stack.summary];
  const tabs = [
    { href: base, label: "Dependencies" },
    { href: `${base}/findings`, label: open ? `Findings (${figure(open)})` : "Findings" },
    { href: `${base}/settings`, label: "Settings" },
  ];
  const update = (
    <Button variant="secondary" onClick={() => setUpdating(true)}>
      <Upload /> {stack.syncedAt ? "Update files" : "Add files"}
    </Button>
  );
  return (
    <Page
      title={stack.name}
      description={<Synced stack={stack} />}
      actions={stack.repository ? <SyncNow stackId={stack.id} /> : update}
    >
      <Tabs label="Stack" tabs={tabs} />
      <Failure
        of="sync"
        title={stack.syncPartial ? "A file could not be read." : "The latest sync failed."}
        cause={stack.syncError}
        lastGood={stack.syncPartial ? null : stack.syncedAt}
      />
      <Failure
        of="check"
        title={
          checked
            ? "The latest check for advisories missed some dependencies."
            : "The latest check for advisories failed."
        }
        cause={stack.advisoriesError}
        lastGood={checked ? null : stack.advisoriesCheckedAt}
      />
      <LookUps stack={stack} />
      {children}
      {updating && <UpdateSheet way="files" stack={stack} onClose={() => setUpdating(false)} />}
    </Page>
  );
}
