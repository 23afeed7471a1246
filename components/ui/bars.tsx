import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";

export interface Series<Key extends string = string> {
  key: Key;
  name: string;
  colour: string;
}

const axis = { tickLine: false, axisLine: false, tick: { fill: "var(--color-muted)", fontSize: 12 } };
const compact = new Intl.NumberFormat("en", { notation: "compact" });

export default function Bars({ points, series }: { points: { label: string }[]; series: readonly Series[] }) {
  return (
    <BarChart responsive data={points} accessibilityLayer={false} className="size-full">
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis dataKey="label" minTickGap={28} {...axis} />
      <YAxis width={36} allowDecimals={false} tickFormatter={compact.format} {...axis} />
      <Tooltip
        isAnimationActive={false}
        cursor={{ fill: "var(--color-wash)" }}
        itemStyle={{ color: "var(--color-ink)" }}
        contentStyle={{
          background: "var(--color-surface)",
          borderColor: "var(--color-line)",
          borderRadius: 8,
        }}
      />
      {series.map(({ key, name, colour }) => (
        <Bar
          key={key}
          dataKey={key}
          name={name}
          fill={colour}
          stackId="all"
          maxBarSize={48}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}
