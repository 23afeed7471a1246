import { X } from "lucide-react";
import { FilterSelect, SearchBox, useFilters } from "@/components/dashboard/filters";
import { Button } from "@/components/ui/button";

export function Toolbar({ project }: { project: string | null }) {
  const { set } = useFilters();
  return (
    <div role="search" className="grid grid-cols-1 gap-2 border-b p-3">
      <SearchBox label="Search releases" />
      <div className="flex gap-2 *:min-w-0 *:flex-auto *:pl-2.5 *:text-small">
        <FilterSelect name="unread" label="Status" options={{ "": "All", true: "Unread" }} />
        <FilterSelect
          name="bump"
          label="Bump"
          options={{ "": "Any bump", major: "Major", minor: "Minor", patch: "Patch" }}
        />
        <FilterSelect
          name="prereleases"
          label="Prereleases"
          options={{ "": "Any kind", hide: "Stable", only: "Prereleases" }}
        />
      </div>
      {project && (
        <Button
          variant="secondary"
          size="small"
          className="max-w-full justify-self-start"
          aria-label={`Remove the filter ${project}`}
          onClick={() => set({ projectId: null })}
        >
          <span className="truncate">{project}</span> <X />
        </Button>
      )}
    </div>
  );
}
