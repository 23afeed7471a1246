import type { ComponentProps } from "react";

export function Checkbox({
  label,
  hint,
  ...input
}: { label: string; hint?: string } & ComponentProps<"input">) {
  return (
    <label className="flex cursor-pointer gap-2.5 py-1">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 cursor-pointer accent-ink" {...input} />
      <span className="min-w-0 text-ink">
        {label} {hint && <span className="block text-small text-muted">{hint}</span>}
      </span>
    </label>
  );
}

interface SegmentsProps {
  legend: string;
  name: string;
  /** Labels by value. */
  options: Record<string, string>;
  defaultValue: string;
}

/** A few radio buttons, side by side. */
export function Segments({ legend, name, options, defaultValue }: SegmentsProps) {
  return (
    <fieldset>
      <legend className="font-medium text-ink">{legend}</legend>
      <div className="mt-1.5 flex rounded-lg bg-wash p-0.5">
        {Object.entries(options).map(([value, label]) => (
          <label
            key={value}
            className="relative flex min-h-9 flex-auto items-center justify-center rounded-md px-1.5 text-center text-small font-medium wrap-normal text-muted ring-edge hover:text-ink has-checked:bg-surface has-checked:text-ink has-checked:shadow-xs has-checked:ring"
          >
            <input
              type="radio"
              name={name}
              value={value}
              defaultChecked={value === defaultValue}
              className="absolute inset-0 size-full cursor-pointer appearance-none rounded-md outline-offset-0 forced-colors:checked:border-2"
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
