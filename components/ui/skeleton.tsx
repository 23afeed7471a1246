export function Skeleton({ lines = 3 }: { lines?: number }) {
  return (
    <div role="status" aria-label="Loading" className="grid gap-3 motion-safe:animate-pulse">
      {Array.from({ length: lines }, (_, line) => (
        <div key={line} className="h-3.5 rounded bg-line last:w-2/3" />
      ))}
    </div>
  );
}
