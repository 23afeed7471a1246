import { ArrowRight } from "lucide-react";
import { ProjectFacts, ProjectHealth } from "@/components/project/facts";
import { projectPath } from "@/components/project/paths";
import { SourceMark } from "@/components/project/source-mark";
import { Timeline } from "@/components/project/timeline";
import { Card } from "@/components/ui/card";
import type { Preview } from "@/lib/projects/preview";

const RECENT = 6;

export function PreviewCard({ preview, loading }: { preview?: Preview; loading: boolean }) {
  if (!preview) return <Placeholder loading={loading} />;
  return (
    <Card id="preview" aria-busy={loading} className="scroll-mt-4 transition-opacity aria-busy:opacity-60">
      <div className="border-b p-5">
        <h2 className="text-base font-semibold tracking-tight text-ink">
          {preview.name} <SourceMark source={preview.source} />
        </h2>
        <p className="mt-1 mb-3 line-clamp-3">{preview.description}</p>
        <ProjectFacts project={preview} />
        <ProjectHealth project={preview} />
      </div>
      <Timeline preview={preview} limit={RECENT} />
      <a
        href={projectPath(preview)}
        className="flex h-12 items-center justify-between rounded-b-xl border-t px-5 font-medium -outline-offset-2 hover:text-ink"
      >
        Full timeline <ArrowRight className="text-muted" />
      </a>
    </Card>
  );
}

function Placeholder({ loading }: { loading: boolean }) {
  return (
    <div className="grid place-content-center gap-6 self-stretch rounded-xl border border-dashed border-edge px-6 py-10 text-center">
      <div aria-hidden className={`mx-auto grid w-52 gap-4 ${loading ? "motion-safe:animate-pulse" : ""}`}>
        {["w-20", "w-14", "w-24"].map((width) => (
          <div key={width} className="group flex items-center gap-3 *:h-2 *:rounded-full *:bg-line">
            <span className="w-2 group-first:bg-accent!" />
            <span className={width} />
            <span className="ml-auto w-10" />
          </div>
        ))}
      </div>
      <div>
        <p className="font-medium text-ink">{loading ? "Looking it up…" : "See what you would get"}</p>
        <p className="mt-1 max-w-68 text-small text-balance text-muted">
          A project’s recent releases show here, with the ones that your choices would skip.
        </p>
      </div>
    </div>
  );
}
