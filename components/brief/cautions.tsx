import { Section } from "@/components/dashboard/page-frame";
import type { WayView } from "@/lib/stacks/brief/schema";
import { Folded } from "./folded";
import { useNotesHref } from "./links";

/** What its publisher says against the version run. */
export function Cautions({ from, run }: { from: string; run: WayView["run"] }) {
  if (run?.withdrawn)
    return (
      <Section
        title={`${from} was withdrawn`}
        description="Its publisher has taken it back, and new installs may fail."
      />
    );
  return run?.deprecated ? <Section title={`${from} is deprecated`} description={run.deprecated} /> : null;
}

function wordsOf(change: WayView["changes"][number]) {
  if (change.kind === "licence") return `changes the licence from ${change.from} to ${change.to}.`;
  return change.kind === "installScript"
    ? "gains an install script, so installing it runs code."
    : "loses its provenance: npm no longer attests where it was built.";
}

export function Changes({ way }: { way: WayView }) {
  const hrefOf = useNotesHref(way);
  if (way.changes.length === 0) return null;
  return (
    <Section title="Licence, install scripts and provenance">
      <Folded items={way.changes} first={10}>
        {(shown) => (
          <ul className="-my-2 divide-y">
            {shown.map((change, index) => (
              <li key={index} className="py-2">
                <a href={hrefOf(change.version)} className="link">
                  {change.version}
                </a>{" "}
                {wordsOf(change)}
              </li>
            ))}
          </ul>
        )}
      </Folded>
    </Section>
  );
}
