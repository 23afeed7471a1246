import { Section } from "@/components/dashboard/page-frame";
import type { WayView } from "@/lib/stacks/brief/schema";
import { figure } from "@/lib/utils/figures";
import { Folded } from "./folded";
import { UpstreamLink, useNotesHref } from "./links";

const TITLES = { breaking: "Breaking changes", security: "Security fixes" };

/** It speaks only for the notes that were read. */
function whyNone({ search, versions, withoutNotes, leftOut, stopsAt }: WayView) {
  if (search.state !== "done") return "Not known yet, as the notes are not all read.";
  if (withoutNotes.length === versions.length) return "Not known, as there are no notes to go by.";
  if (withoutNotes.length || leftOut || stopsAt)
    return "Not known for every version. The notes that are here mark none.";
  return "The notes mark none.";
}

const withCode = (text: string) =>
  text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));

export function Lines({ kind, way }: { kind: keyof typeof TITLES; way: WayView }) {
  const hrefOf = useNotesHref(way);
  const lines = way[kind];
  if (lines.length === 0) return <Section title={TITLES[kind]} description={whyNone(way)} />;
  return (
    <Section title={`${TITLES[kind]} (${figure(lines.length)})`}>
      <Folded items={lines} first={10}>
        {(shown) => (
          <ul className="-my-2 divide-y">
            {shown.map(({ text, version, url }, index) => (
              <li key={index} className="flex items-start gap-x-3 py-2 max-sm:flex-col">
                <div className="release-notes min-w-0 flex-1">{withCode(text)}</div>
                <span className="flex shrink-0 items-center gap-1 text-small tabular-nums">
                  <a href={hrefOf(version)} className="max-w-48 truncate link">
                    {version}
                  </a>
                  <UpstreamLink url={url} label={`Where ${version} says so`} />
                </span>
              </li>
            ))}
          </ul>
        )}
      </Folded>
    </Section>
  );
}
