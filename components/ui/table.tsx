import type { ComponentProps, ReactNode } from "react";
import { Card } from "./card";

/** Plain `th`, `tr` and `td` go inside. Hide a lesser column on a phone with `max-sm:hidden`. */
export function Table({ label, head, children }: { label: string; head: ReactNode; children: ReactNode }) {
  return (
    <Card className="relative overflow-x-auto">
      <table
        aria-label={label}
        className="w-full text-left [:where(&_td)]:px-3 [:where(&_td)]:py-2.5 [:where(&_th)]:h-9 [:where(&_th)]:px-3 [:where(&_th)]:font-medium"
      >
        <thead className="text-small whitespace-nowrap text-muted">
          <tr>{head}</tr>
        </thead>
        <tbody className="*:border-t *:hover:bg-wash/50">{children}</tbody>
      </table>
    </Card>
  );
}

/** Fills the width that the other cells leave, and cuts its text to it. */
export function WideCell(props: ComponentProps<"td">) {
  return <td className="w-full max-w-0 truncate" {...props} />;
}

export const ActionsHead = () => (
  <th>
    <span className="sr-only">Actions</span>
  </th>
);
