import { ArrowUpRight } from "lucide-react";
import { useMemo } from "react";
import { useFilters } from "@/components/dashboard/filters";
import type { WayView } from "@/lib/stacks/brief/schema";

export const anchorOf = (version: string) => `notes-${version}`;

/** Gives the address of a version's notes: on this page, or on the one that starts with it. */
export function useNotesHref({ versions, notes }: WayView) {
  const { hrefWith } = useFilters();
  const places = useMemo(() => new Map(versions.map((version, index) => [version, index])), [versions]);
  const shown = new Set(notes.items.map(({ version }) => version));
  return (version: string) => {
    const page = shown.has(version) ? "" : hrefWith({ after: versions[places.get(version)! - 1] ?? null });
    return `${page}#${encodeURIComponent(anchorOf(version))}`;
  };
}

export function UpstreamLink({ url, label }: { url: string; label: string }) {
  return (
    <a
      href={url}
      target="_blank"
      rel="noreferrer"
      aria-label={label}
      title={label}
      className="grid size-6 shrink-0 place-items-center rounded-md text-muted hover:bg-wash hover:text-ink"
    >
      <ArrowUpRight />
    </a>
  );
}
