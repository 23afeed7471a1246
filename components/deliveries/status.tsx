import { Badge } from "@/components/ui/badge";
import type { DeliveryView } from "@/lib/delivery-log/load-deliveries";

const STATUSES = {
  queued: ["Waiting", "accent"],
  sealed: ["Sending", "accent"],
  sent: ["Sent", "good"],
  delivered: ["Delivered", "good"],
  bounced: ["Bounced", "danger"],
  complained: ["Marked as spam", "danger"],
  failed: ["Failed", "danger"],
  cancelled: ["Cancelled", "neutral"],
} as const;

export function StatusBadge({ delivery }: { delivery: DeliveryView }) {
  const [label, tone] = STATUSES[delivery.status];
  return (
    <span className="flex w-max">
      <Badge tone={tone}>{label}</Badge>
    </span>
  );
}

const NOTICES: Record<string, string | undefined> = {
  promoted: "became stable",
  rebuilt: "was rebuilt",
  moved: "has moved",
  gone: "is gone",
  blocked: "is blocked",
  failing: "cannot be checked",
  tagsAhead: "has tags ahead of its releases",
};

const FINDINGS: Record<string, string | undefined> = {
  withdrawn: "was withdrawn",
  deprecated: "is deprecated",
  licence: "has another licence",
  installScript: "adds an install script",
  provenance: "has no provenance",
};

/** What a message was about, in a few words. */
export function subjectOf({ kind, project, tag, event, finding }: DeliveryView) {
  if (kind === "test") return "Test message";
  if (kind === "verification") return "Link to verify the address";
  if (kind === "sample") return `Sample alert${project ? ` for ${project}` : ""}`;
  if (finding?.kind === "advisory") return `${project}: ${finding.subject}`;
  if (finding) return `${project} ${finding.subject} ${FINDINGS[finding.kind]}`;
  if (event === "finding") return "A stack's finding";
  return [project, tag, event && NOTICES[event]].filter(Boolean).join(" ") || "Release alert";
}
