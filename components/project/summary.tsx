import { Quote, Sparkles } from "lucide-react";
import type { SummaryView } from "@/lib/summaries/view-summary";

export function Summary({ summary, of }: { summary: SummaryView; of?: string | null }) {
  const Icon = summary.byModel ? Sparkles : Quote;
  return (
    <section aria-label="Summary" className="min-w-0 rounded-xl border bg-canvas px-4 pt-3">
      <p className="flex items-center gap-1.5 text-small text-muted">
        <Icon className="size-3.5" />
        <span>
          {of && <b className="font-medium text-ink">{of} · </b>}
          {summary.label}
        </span>
      </p>
      {/* `renderNotes` has sanitised it. */}
      <div className="release-notes" dangerouslySetInnerHTML={{ __html: summary.html }} />
    </section>
  );
}
