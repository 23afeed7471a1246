/** Without a `max`, the end is not known yet. */
export function Progress({ label, value, max }: { label: string; value: number; max: number | null }) {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={max === null ? undefined : value}
      aria-valuemax={max ?? undefined}
      className="h-1.5 overflow-hidden rounded-full bg-line"
    >
      <div
        className={`h-full rounded-full bg-accent transition-[width] ${max === null ? "motion-safe:animate-pulse" : ""}`}
        style={{ width: `${max === null ? 15 : Math.min(100, (100 * value) / (max || 1))}%` }}
      />
    </div>
  );
}
