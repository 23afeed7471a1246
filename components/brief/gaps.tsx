import { Notice } from "@/components/ui/notice";
import type { WayView } from "@/lib/stacks/brief/schema";
import { counted, figure } from "@/lib/utils/figures";

const NAMED = 30;

/** Neighbours become one range, so that hundreds fit in a line. */
function rangesOf({ versions, withoutNotes }: WayView) {
  const lacking = new Set(withoutNotes);
  const runs: string[][] = [[]];
  for (const version of versions.toReversed()) {
    if (lacking.has(version)) runs.at(-1)!.push(version);
    else runs.push([]);
  }
  return runs.flatMap((run) => (run.length > 3 ? `${run[0]} to ${run.at(-1)}` : run));
}

/** What the brief cannot speak for. */
export function Gaps({ way }: { way: WayView }) {
  const { withoutNotes, notesHost, leftOut, stopsAt, search } = way;
  const ranges = rangesOf(way);
  const more = ranges.length > NAMED ? ", and others that are marked below" : "";
  return (
    <>
      {withoutNotes.length > 0 && search.state === "done" && (
        <Notice tone="warning">
          <span className="font-medium">
            No notes say what changed in {counted(withoutNotes.length, "version")}:
          </span>{" "}
          {ranges.slice(0, NAMED).join(", ")}
          {more}.{" "}
          {notesHost ? `None were found on ${notesHost}.` : "The package names no repository to look in."}{" "}
          What breaks there is not listed here.
        </Notice>
      )}
      {leftOut > 0 && (
        <Notice tone="warning">
          The way is too long for one brief, which leaves out {figure(leftOut)} of its versions: prereleases
          first, and then the oldest. Choose an earlier target to see them.
        </Notice>
      )}
      {stopsAt && (
        <Notice tone="warning">
          The two lists are full, and leave out {stopsAt} and what is older. Choose it as the target to see
          the rest.
        </Notice>
      )}
    </>
  );
}
