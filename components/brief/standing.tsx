import Link from "next/link";
import { useFilters } from "@/components/dashboard/filters";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import type { BriefView } from "@/lib/stacks/brief/schema";

/** How the brief's starting point stands to what the stack runs now. */
export function Standing({ brief: { lookUp, runs, from, range, checkedAt, way } }: { brief: BriefView }) {
  const { hrefWith } = useFilters();
  if (!way) return null;
  if (!lookUp)
    return (
      <Notice>
        The stack no longer has this package. Its versions were last read <RelativeTime time={checkedAt!} />.
      </Notice>
    );
  if (runs.length > 0 && !runs.includes(from!))
    return (
      <Notice>
        The stack does not run {from} now. See the brief from{" "}
        {runs.map((version, index) => (
          <span key={version}>
            {index > 0 && " or "}
            <Link prefetch={false} href={hrefWith({ from: version, to: null })} className="link">
              {version}
            </Link>
          </span>
        ))}
        .
      </Notice>
    );
  if (range)
    return (
      <Notice>
        The files allow {range}, so this starts at the lowest of those. A lockfile would give the exact
        version.
      </Notice>
    );
  return way.run ? null : (
    <Notice>{from} is not among the published versions. This is what sorts after it.</Notice>
  );
}
