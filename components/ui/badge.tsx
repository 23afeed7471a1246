import type { ReactNode } from "react";

const TONES = {
  neutral: "bg-wash text-body",
  outline: "text-muted inset-ring inset-ring-edge",
  strong: "bg-ink text-surface",
  accent: "bg-accent-wash text-accent-ink inset-ring inset-ring-accent/25",
  good: "bg-good-wash text-good",
  danger: "bg-danger-wash text-danger",
};

export function Badge({ tone = "neutral", children }: { tone?: keyof typeof TONES; children: ReactNode }) {
  return (
    <span
      className={`inline-block max-w-full truncate rounded-md px-1.5 text-xs/5 font-medium ${TONES[tone]}`}
    >
      {children}
    </span>
  );
}
