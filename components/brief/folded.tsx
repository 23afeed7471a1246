import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { figure } from "@/lib/utils/figures";

interface FoldedProps<Item> {
  items: Item[];
  first: number;
  children(shown: Item[]): ReactNode;
}

/** The first few of a long list, and a button for the rest. */
export function Folded<Item>({ items, first, children }: FoldedProps<Item>) {
  const [open, setOpen] = useState(false);
  const isWhole = open || items.length <= first * 1.25;
  return (
    <>
      {children(isWhole ? items : items.slice(0, first))}
      {!isWhole && (
        <Button variant="secondary" size="small" className="w-fit" onClick={() => setOpen(true)}>
          Show all {figure(items.length)}
        </Button>
      )}
    </>
  );
}
