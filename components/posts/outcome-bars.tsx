import { Bar, BarChart, LabelList, XAxis, YAxis } from "recharts";
import { figure } from "@/lib/utils/figures";

export default function OutcomeBars({ bars }: { bars: { name: string; count: number; fill: string }[] }) {
  const data = bars.map((bar) => ({ ...bar, shown: figure(bar.count) }));
  return (
    <BarChart
      responsive
      layout="vertical"
      data={data}
      margin={{ right: 64 }}
      accessibilityLayer={false}
      className="size-full"
    >
      <XAxis type="number" domain={[0, "dataMax"]} hide />
      <YAxis
        type="category"
        dataKey="name"
        width={112}
        interval={0}
        tickLine={false}
        axisLine={false}
        tick={{ fill: "var(--color-body)", fontSize: 13 }}
      />
      <Bar dataKey="count" minPointSize={2} maxBarSize={16} radius={3} isAnimationActive={false}>
        <LabelList dataKey="shown" position="right" fill="var(--color-ink)" fontSize={13} />
      </Bar>
    </BarChart>
  );
}
