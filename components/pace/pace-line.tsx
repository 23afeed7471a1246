import { Clock } from "lucide-react";
import { useState } from "react";
import type { DestinationView } from "@/lib/destinations/list-destinations";
import { PaceDialog } from "./pace-dialog";

/** A destination's pace in words, which opens its form. */
export function PaceLine({ destination }: { destination: DestinationView }) {
  const [editing, setEditing] = useState(false);
  const { label, paceInWords, nextDigest } = destination;
  return (
    <div className="mt-1 flex gap-1.5 text-small text-muted">
      <Clock className="mt-0.5 size-3.5" />
      <p>
        {paceInWords}. {nextDigest && `Next: ${nextDigest.inWords}. `}
        <button
          aria-label={`Change the pace of ${label}`}
          className="cursor-pointer link text-ink"
          onClick={() => setEditing(true)}
        >
          Change
        </button>
      </p>
      {editing && <PaceDialog destination={destination} onClose={() => setEditing(false)} />}
    </div>
  );
}
