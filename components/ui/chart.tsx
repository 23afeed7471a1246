import dynamic from "next/dynamic";
import { figure } from "@/lib/utils/figures";
import type { Series } from "./bars";

// The chart library is large, and has nothing to draw on the server.
const Bars = dynamic(() => import("./bars"), { ssr: false });

interface ChartProps<Key extends string> {
  points: ({ label: string } & Record<NoInfer<Key>, number>)[];
  series: Series<Key>[];
}

export function Chart<Key extends string>({ points, series }: ChartProps<Key>) {
  const totals = series.map(({ key }) => points.reduce((sum, point) => sum + point[key], 0));
  return (
    <figure className="min-w-0">
      <figcaption className="mb-3 flex gap-4">
        {series.map(({ key, name, colour }, index) => (
          <span key={key} className="flex items-center gap-1.5">
            <span className="size-2 rounded-full" style={{ background: colour }} />
            {name} <strong className="tabular-nums">{figure(totals[index]!)}</strong>
          </span>
        ))}
      </figcaption>
      <div aria-hidden className="h-44">
        {totals.some(Boolean) ? (
          <Bars points={points} series={series} />
        ) : (
          <p className="grid h-full place-items-center rounded-lg border border-dashed text-muted">
            None in this time
          </p>
        )}
      </div>
    </figure>
  );
}
