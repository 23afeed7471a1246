import type { ReactNode } from "react";
import { figure } from "@/lib/utils/figures";
import { Card } from "./card";

/** One number in a card, inside a `dl`. */
export function Figure({ label, value, children }: { label: string; value: number; children: ReactNode }) {
  return (
    <Card className="p-4">
      <dt className="text-small text-muted">{label}</dt>
      <dd className="mt-1 text-2xl font-semibold text-ink tabular-nums">{figure(value)}</dd>
      <dd className="text-small text-muted">{children}</dd>
    </Card>
  );
}
