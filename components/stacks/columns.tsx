import { ArrowDown, ArrowUp } from "lucide-react";
import Link from "next/link";
import { useFilters } from "@/components/dashboard/filters";
import { controlClass } from "@/components/ui/field";
import type { DependencySort } from "@/lib/stacks/views/dependency-query";

/** A narrow screen has these under the name instead. */
export const FROM_TABLET = "max-md:hidden";
export const FROM_DESKTOP = "max-xl:hidden";

/** `first` is the order that a first click gives. */
const COLUMNS: { sort: DependencySort; label: string; first: "asc" | "desc"; className?: string }[] = [
  { sort: "name", label: "Package", first: "asc" },
  { sort: "direct", label: "Type", first: "desc", className: FROM_DESKTOP },
  { sort: "version", label: "You run", first: "asc", className: FROM_TABLET },
  { sort: "latest", label: "Latest", first: "asc", className: FROM_TABLET },
  { sort: "versions", label: "Behind", first: "desc", className: FROM_TABLET },
  { sort: "days", label: "Time behind", first: "desc", className: FROM_DESKTOP },
  { sort: "status", label: "Status", first: "desc", className: FROM_DESKTOP },
  { sort: "advisories", label: "Advisories", first: "desc" },
];

export function ColumnHeads() {
  const { params, hrefWith } = useFilters();
  const descending = params.get("order") === "desc";
  const Arrow = descending ? ArrowDown : ArrowUp;
  return (
    <>
      {COLUMNS.map(({ sort, label, first, className }) => {
        const sorted = params.get("sort") === sort;
        const turned = descending ? "asc" : "desc";
        return (
          <th
            key={sort}
            className={className}
            aria-sort={sorted ? (descending ? "descending" : "ascending") : undefined}
          >
            <Link
              href={hrefWith({ sort, order: sorted ? turned : first })}
              replace
              scroll={false}
              prefetch={false}
              className={`flex w-fit items-center gap-0.5 rounded-xs hover:text-ink ${sorted ? "text-ink" : ""}`}
            >
              {label} {sorted && <Arrow className="size-3.5" />}
            </Link>
          </th>
        );
      })}
    </>
  );
}

/** For the screens on which some columns are hidden. */
export function SortSelect() {
  const { params, set } = useFilters();
  return (
    <select
      aria-label="Sort by"
      value={params.get("sort") ?? ""}
      onChange={({ target: { value } }) =>
        set({ sort: value, order: COLUMNS.find(({ sort }) => sort === value)?.first ?? null })
      }
      className={`h-control select-arrow xl:hidden ${controlClass}`}
    >
      <option value="">Most pressing</option>
      {COLUMNS.map(({ sort, label }) => (
        <option key={sort} value={sort}>
          Sort: {label}
        </option>
      ))}
    </select>
  );
}
