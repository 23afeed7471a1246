import type { ReactNode } from "react";
import { figure } from "@/lib/utils/figures";
import type { ListPreview } from "@/lib/watch-list/preview-import";

interface GroupProps<Item> {
  title: string;
  items: { count: number; first: Item[] };
  children(item: Item): ReactNode;
}

function Group<Item extends { name: string }>({
  title,
  items: { count, first },
  children,
}: GroupProps<Item>) {
  if (count === 0) return null;
  return (
    <section>
      <h3 className="mb-1.5 font-medium text-ink">{title}</h3>
      <ul
        tabIndex={0}
        aria-label={title}
        className="max-h-44 divide-y overflow-y-auto rounded-lg border text-small"
      >
        {first.map((item, index) => (
          <li key={index} className="px-3 py-1.5">
            <p className="text-ink">{item.name}</p>
            <p className="text-muted">{children(item)}</p>
          </li>
        ))}
        {count > first.length && (
          <li className="px-3 py-1.5 text-muted">and {figure(count - first.length)} more</li>
        )}
      </ul>
    </section>
  );
}

export function Preview({ preview: { add, change, unchanged, failures } }: { preview: ListPreview }) {
  return (
    <>
      <p role="status">
        <strong>{figure(add.count)} to add</strong>
        {change.count > 0 && ` · ${figure(change.count)} to change`}
        {unchanged > 0 && ` · ${figure(unchanged)} followed already`}
        {failures.count > 0 && ` · ${figure(failures.count)} left out`}
      </p>
      <Group title="To add" items={add}>
        {({ rule, to }) => `${to} · ${rule}`}
      </Group>
      <Group title="To change" items={change}>
        {({ before, rule, to }) => `${to} · ${before} → ${rule}`}
      </Group>
      <Group title="Left out" items={failures}>
        {({ reason }) => reason}
      </Group>
    </>
  );
}
