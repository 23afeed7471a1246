import { SEVERITIES, type Severity } from "@/lib/channels/content";

export const gravest = (severities: Severity[]) =>
  SEVERITIES.findLast((severity) => severities.includes(severity)) ?? "unknown";

export function severityInWords(word: string): Severity {
  const said = word.toLowerCase().replace("medium", "moderate");
  return SEVERITIES.find((severity) => severity === said) ?? "unknown";
}

/** By the base score of a CVSS 3 or 4 vector, on FIRST's scale. */
export async function severityOfVector(vector: string): Promise<Severity> {
  const calculator = await import("ae-cvss-calculator");
  // It is UMD, whose exports Node puts under `default` and bundlers do not.
  const parsed = (calculator.default ?? calculator).fromVector(vector);
  if (!parsed?.isBaseFullyDefined()) return "unknown";
  const score: number = parsed.calculateScores().base;
  return score >= 9 ? "critical" : score >= 7 ? "high" : score >= 4 ? "moderate" : "low";
}
