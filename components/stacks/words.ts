import { describeRule } from "@/lib/rules/describe";
import type { StackRule } from "@/lib/rules/stack-rule";
import type { Gravity, Standing } from "@/lib/stacks/views/measures";
import type { NotChecked } from "@/lib/stacks/views/not-checked";
import { counted } from "@/lib/utils/figures";

export const STANDINGS = {
  current: { label: "Up to date", fill: "bg-good" },
  patch: { label: "Patch behind", fill: "bg-good/40" },
  minor: { label: "Minor behind", fill: "bg-accent" },
  major: { label: "Major behind", fill: "bg-danger" },
  unknown: { label: "Unknown", fill: "bg-edge" },
} satisfies Record<Standing, object>;

/** The gravest first. */
export const GRAVITIES = {
  malware: { label: "Malware", fill: "bg-ink", tone: "strong" },
  critical: { label: "Critical", fill: "bg-danger", tone: "danger" },
  high: { label: "High", fill: "bg-danger/55", tone: "danger" },
  moderate: { label: "Moderate", fill: "bg-accent", tone: "accent" },
  low: { label: "Low", fill: "bg-accent/40", tone: "neutral" },
  unknown: { label: "Unrated", fill: "bg-muted", tone: "neutral" },
  other: { label: "Other", fill: "bg-edge", tone: "outline" },
} as const satisfies Record<Gravity, object>;

export const NOT_CHECKED: Record<NotChecked, string> = {
  unavailable: "OSV did not answer",
  waiting: "OSV not asked yet",
  private: "private name",
  noVersion: "no exact version",
  notCovered: "not covered by OSV",
};

export const dependencies = (count: number) => counted(count, "dependency", "dependencies");

export const sum = (counts: Record<string, number>) => Object.values(counts).reduce((a, b) => a + b, 0);

export function spanOf(days: number) {
  if (days >= 730) return counted(Math.floor(days / 365), "year");
  if (days >= 61) return counted(Math.floor(days / 30.4), "month");
  return days ? counted(days, "day") : "Under a day";
}

export const describeStackRule = (rule: StackRule) =>
  rule.securityOnly
    ? "Security only"
    : [...describeRule(rule), ...(rule.indirect ? ["Indirect dependencies too"] : [])].join(" · ");
