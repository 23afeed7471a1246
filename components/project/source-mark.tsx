import { Badge } from "@/components/ui/badge";

/** Stands beside a name. A repository on GitHub needs none, as its `owner/name` says so. */
export function SourceMark({ source }: { source: string }) {
  if (source === "github") return null;
  return (
    <span className="inline-flex shrink-0 align-middle tracking-normal">
      <Badge tone="outline">{source}</Badge>
    </span>
  );
}
