import { ArrowUpRight } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { submitting, useCall } from "@/components/dashboard/use-call";
import { SourceMark } from "@/components/project/source-mark";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Actions, Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { RelativeTime } from "@/components/ui/relative-time";
import type { FindingView } from "@/lib/stacks/findings/finding-view";
import { useStackPaths } from "./paths";
import { GRAVITIES } from "./words";

export type ShownFinding = FindingView & { briefPath: string };

function wordsOf(detail: FindingView["detail"]) {
  switch (detail.kind) {
    case "advisory":
      return { ...GRAVITIES[detail.severity], text: detail.summary };
    case "withdrawn":
      return { label: "Yanked", text: "Its publisher has withdrawn the version that you run." };
    case "deprecated":
      return { label: "Deprecated", text: detail.message };
    case "licence":
      return {
        label: "Licence",
        text: `${detail.version} changes the licence from ${detail.from} to ${detail.to}.`,
      };
    case "installScript":
      return {
        label: "Install script",
        text: `${detail.version} gains a script that runs when it is installed.`,
      };
    case "provenance":
      return {
        label: "Provenance",
        text: `${detail.version} lacks the provenance that earlier versions had.`,
      };
  }
}

function DismissDialog({ path, name, onClose }: { path: string; name: string; onClose(): void }) {
  const { call, pending, errorFor } = useCall("reason");
  const dismiss = submitting(
    async (body) => (await call("POST", path, body, { success: "Dismissed" })) && onClose(),
  );
  return (
    <Dialog
      title={`Dismiss this finding of ${name}?`}
      description="It no longer counts as open, and alerts of it that are waiting are dropped. You can undo this."
      onClose={onClose}
    >
      <form onSubmit={dismiss} noValidate className="grid grid-cols-1 gap-3">
        <Field
          label="Reason"
          name="reason"
          placeholder="We never call the affected function"
          hint="Everyone in this workspace sees it."
          error={errorFor("reason")}
        />
        <Actions onCancel={onClose}>
          <Button disabled={pending}>Dismiss</Button>
        </Actions>
      </form>
    </Dialog>
  );
}

const Fact = ({ name, children }: { name: string; children: ReactNode }) => (
  <div className="flex min-w-0 gap-1.5">
    <dt className="shrink-0 text-muted">{name}</dt> <dd className="text-ink">{children}</dd>
  </div>
);

export function FindingCard({ stackId, finding }: { stackId: number; finding: ShownFinding }) {
  const { id, status, source, name, direct, runs, detail, dismissal, resolvedAt } = finding;
  const path = `${useStackPaths(stackId).api}/findings/${id}/dismissal`;
  const { call, pending } = useCall();
  const [dismissing, setDismissing] = useState(false);
  const { label, text } = wordsOf(detail);
  const advisory = detail.kind === "advisory" && detail;
  const undo = () => call("DELETE", path, undefined, { success: "Open again" });

  return (
    <Card role="article" aria-label={`${label}: ${name}`} className="grid grid-cols-1 gap-2 p-4">
      <div className="flex items-start justify-between gap-3">
        <div className="flex min-h-8 min-w-0 flex-wrap items-center gap-x-2 gap-y-1">
          <Badge tone={advisory ? GRAVITIES[advisory.severity].tone : "neutral"}>{label}</Badge>
          <h2 className="min-w-0 font-semibold text-ink">{name}</h2>
          <SourceMark source={source} />
        </div>
        {status !== "resolved" && (
          <Button
            variant="secondary"
            size="small"
            className="shrink-0"
            disabled={pending}
            onClick={dismissal ? undo : () => setDismissing(true)}
          >
            {dismissal ? "Undo" : "Dismiss"}
          </Button>
        )}
      </div>
      <p className="text-ink">{text}</p>
      <dl className="flex flex-wrap gap-x-5 gap-y-1 text-small">
        <Fact name={resolvedAt ? "You ran" : "You run"}>
          {runs.map(({ version, range }) => range ?? version).join(", ")}
          {!resolvedAt && !direct && ", indirectly"}
        </Fact>
        {advisory && <Fact name="First fixed in">{advisory.fixedIn ?? "no known version"}</Fact>}
        <Fact name="Found">
          <RelativeTime time={finding.createdAt} />
        </Fact>
      </dl>
      <p className="flex flex-wrap gap-x-4 gap-y-1 text-small text-muted empty:hidden">
        {!resolvedAt && (
          <Link href={finding.briefPath} prefetch={false} className="link text-ink">
            Upgrade brief
          </Link>
        )}
        {advisory && (
          <>
            <a
              href={advisory.url}
              target="_blank"
              rel="noreferrer"
              className="flex items-center gap-0.5 link text-ink"
            >
              {advisory.id} <ArrowUpRight className="size-3.5" />
            </a>
            {advisory.aliases.filter((alias) => alias !== advisory.id).join(", ")}
          </>
        )}
      </p>
      {dismissal && (
        <p className="rounded-lg bg-wash px-3 py-2 text-small">
          Dismissed by <strong>{dismissal.by ?? "a former member"}</strong>{" "}
          <RelativeTime time={dismissal.at} />: {dismissal.reason}
        </p>
      )}
      {resolvedAt && (
        <p className="rounded-lg bg-good-wash px-3 py-2 text-small text-good">
          Resolved <RelativeTime time={resolvedAt} />.
        </p>
      )}
      {dismissing && <DismissDialog path={path} name={name} onClose={() => setDismissing(false)} />}
    </Card>
  );
}
