"use client";

import { ChevronRight, ChevronsLeft, Search } from "lucide-react";
import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useEffect, useRef } from "react";
import { controlClass, verbatim } from "@/components/ui/field";
import { PageLink } from "./page-link";

type Changes = Record<string, string | number | null>;

/** The filters in the address. A change goes back to the first page, and null or "" removes a filter. */
export function useFilters() {
  const router = useRouter();
  const path = usePathname();
  const params = useSearchParams();

  function hrefWith(changes: Changes, from: { toString(): string } = params) {
    const next = new URLSearchParams(from.toString());
    for (const [name, value] of Object.entries({ after: null, ...changes })) {
      if (value) next.set(name, String(value));
      else next.delete(name);
    }
    return next.size ? `${path}?${next}` : path;
  }
  const set = (changes: Changes) => router.replace(hrefWith(changes, location.search), { scroll: false });
  return { params, hrefWith, set };
}

/** Keeps `?q=` in step with what is typed. */
export function SearchBox({ label }: { label: string }) {
  const { params, set } = useFilters();
  const query = params.get("q") ?? "";
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef(0);

  useEffect(() => {
    if (input.current !== document.activeElement) input.current!.value = query;
  }, [query]);
  useEffect(() => () => clearTimeout(timer.current), []);

  return (
    <div className="relative min-w-0 flex-1 basis-48">
      <Search className="pointer-events-none absolute top-1/2 left-2.5 -translate-y-1/2 text-muted" />
      <input
        {...verbatim}
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={100}
        defaultValue={query}
        onChange={({ target }) => {
          clearTimeout(timer.current);
          timer.current = window.setTimeout(() => set({ q: target.value.trim() }), 250);
        }}
        className={`h-control w-full pl-8 ${controlClass}`}
      />
    </div>
  );
}

interface FilterSelectProps {
  name: string;
  label: string;
  /** Labels by value, with "" for no filter. */
  options: Record<string, string>;
}

export function FilterSelect({ name, label, options }: FilterSelectProps) {
  const { params, set } = useFilters();
  return (
    <select
      aria-label={label}
      value={params.get(name) ?? ""}
      onChange={(event) => set({ [name]: event.target.value })}
      className={`h-control max-w-full select-arrow truncate sm:max-w-48 ${controlClass}`}
    >
      {Object.entries(options)
        .sort(([a], [b]) => Number(!!a) - Number(!!b))
        .map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
    </select>
  );
}

/** `next` is the page's own, from the use case. `fragment` leads to a list that is far down the page. */
export function Pager({ next, fragment = "" }: { next: string | null; fragment?: string }) {
  const { params, hrefWith } = useFilters();
  if (!next && !params.has("after")) return null;
  return (
    <nav aria-label="Pages" className="flex justify-end gap-2">
      {params.has("after") && (
        <PageLink href={hrefWith({}) + fragment} size="small">
          <ChevronsLeft /> First page
        </PageLink>
      )}
      {next && (
        <PageLink href={hrefWith({ after: next }) + fragment} size="small">
          Next page <ChevronRight />
        </PageLink>
      )}
    </nav>
  );
}
