import { Notice } from "@/components/ui/notice";
import type { Preview } from "@/lib/stacks/sync/replies";
import { figure } from "@/lib/utils/figures";
import { FilesRead } from "../files-read";

export const NO_LOOK_UP = "This preview looks nothing up: it sends no name to a registry or to OSV.";

const Counts = ({ counts }: { counts: Record<string, number> }) => (
  <dl className="flex divide-x rounded-lg border">
    {Object.entries(counts).map(([label, count]) => (
      <div key={label} className="min-w-0 flex-1 px-3 py-2">
        <dt className="text-small text-muted">{label}</dt>
        <dd className="text-lg font-semibold text-ink tabular-nums">{figure(count)}</dd>
      </div>
    ))}
  </dl>
);

/** What some files hold. */
export function Contents({ preview: { dependencies, files, skipped } }: { preview: Preview }) {
  const direct = dependencies.filter((each) => each.direct).length;
  const lacking = new Set(files.flatMap(({ lacks }) => lacks ?? []));
  return (
    <>
      <Counts counts={{ Direct: direct, Indirect: dependencies.length - direct, Skipped: skipped.length }} />
      {dependencies.length === 0 && (
        <Notice tone="warning">These files name no dependency that can be followed.</Notice>
      )}
      {[...lacking].map((manifest) => (
        <Notice key={manifest}>
          Add <strong>{manifest}</strong> too. This lockfile does not say which dependencies are direct, and
          those are the ones whose releases you hear of.
        </Notice>
      ))}
      <FilesRead files={files} skipped={skipped} />
    </>
  );
}
