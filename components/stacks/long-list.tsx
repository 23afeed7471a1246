import { useState, type ReactNode } from "react";
import { figure } from "@/lib/utils/figures";

const FIRST = 100;
const MORE = 1000;

interface Props<Item> {
  label: string;
  items: Item[];
  /** A name, and what stands to its right. */
  show(item: Item): [name: string, aside: ReactNode];
  empty?: string;
}

/** A scrolling list that draws only its start until more is asked for, so that its length costs nothing. */
export function LongList<Item>({ label, items, show, empty }: Props<Item>) {
  const [drawn, setDrawn] = useState(FIRST);
  return (
    <ul
      tabIndex={0}
      aria-label={label}
      className="max-h-60 overflow-y-auto rounded-lg border py-1.5 text-small"
    >
      {items.slice(0, drawn).map((item, index) => {
        const [name, aside] = show(item);
        return (
          <li key={index} className="flex flex-wrap justify-between gap-x-3 px-3 py-0.5">
            <span className="min-w-0 text-ink">{name}</span>{" "}
            <span className="min-w-0 text-muted">{aside}</span>
          </li>
        );
      })}
      {items.length === 0 && <li className="px-3 py-0.5 text-muted">{empty}</li>}
      {items.length > drawn && (
        <li className="px-3 py-1">
          <button
            type="button"
            onClick={() => setDrawn(drawn + MORE)}
            className="cursor-pointer link text-ink"
          >
            Show more of the other {figure(items.length - drawn)}
          </button>
        </li>
      )}
    </ul>
  );
}

/** A long list that is opened by its label. An empty one is left out. */
export function FoldedList<Item>({ open, ...list }: Props<Item> & { open?: boolean }) {
  if (list.items.length === 0) return null;
  return (
    <details open={open}>
      <summary className="w-fit cursor-pointer rounded-xs font-medium text-ink in-open:mb-1.5">
        {list.label} <span className="font-normal text-muted tabular-nums">{figure(list.items.length)}</span>
      </summary>
      <LongList {...list} />
    </details>
  );
}
