export const OUTCOMES = {
  pending: { name: "Pending", tone: "accent", colour: "var(--color-edge)" },
  sent: {
    name: "Sent",
    tone: "good",
    colour: "color-mix(in srgb, var(--color-good) 55%, var(--color-surface))",
  },
  delivered: { name: "Delivered", tone: "good", colour: "var(--color-good)" },
  bounced: { name: "Bounced", tone: "danger", colour: "var(--color-danger)" },
  complained: { name: "Marked as spam", tone: "danger", colour: "var(--color-danger)" },
  failed: { name: "Failed", tone: "danger", colour: "var(--color-danger)" },
  unknown: { name: "Unknown", tone: "accent", colour: "var(--color-accent)" },
  cancelled: { name: "Not sent", tone: "neutral", colour: "var(--color-muted)" },
} as const;

export type Outcome = keyof typeof OUTCOMES;
