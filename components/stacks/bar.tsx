export interface Part {
  value: string;
  label: string;
  fill: string;
  count: number;
}

/** The parts that are not empty, in the order of `looks`. */
export const partsOf = <Value extends string>(
  looks: Record<Value, Pick<Part, "label" | "fill">>,
  counts: Record<Value, number>,
): Part[] =>
  (Object.keys(looks) as Value[])
    .map((value) => ({ ...looks[value], value, count: counts[value] }))
    .filter(({ count }) => count > 0);

interface BarProps {
  parts: Part[];
  /** The others are dimmed. */
  chosen?: string | null;
  onChoose?(value: string): void;
  className: string;
}

/** For the eye and the pointer. The same figures stand beside it as text. */
export function Bar({ parts, chosen, onChoose, className }: BarProps) {
  return (
    <div aria-hidden className={`flex gap-0.5 overflow-hidden rounded-full empty:bg-wash ${className}`}>
      {parts.map(({ value, label, fill, count }) => (
        <span
          key={value}
          title={`${label}: ${count}`}
          onClick={onChoose && (() => onChoose(value))}
          style={{ flexGrow: count }}
          className={`min-w-1.5 transition-[flex-grow,opacity] ${fill} ${onChoose ? "cursor-pointer" : ""} ${chosen && chosen !== value ? "opacity-25" : ""}`}
        />
      ))}
    </div>
  );
}
