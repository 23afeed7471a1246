import { useState } from "react";
import { useCall } from "@/components/dashboard/use-call";
import { inMegabytes, useFilePreview } from "@/components/dashboard/use-file-preview";
import { useWorkspace } from "@/components/dashboard/workspace";
import { DestinationField, firstChoice } from "@/components/following/destination-field";
import { Button } from "@/components/ui/button";
import { Actions, Sheet } from "@/components/ui/dialog";
import { FileField } from "@/components/ui/field";
import { Progress } from "@/components/ui/progress";
import type { Choices } from "@/lib/following/choose-destination";
import { figure } from "@/lib/utils/figures";
import type { ListPreview } from "@/lib/watch-list/preview-import";
import { Preview } from "./preview";

export interface ImportSheetProps {
  choices: Choices;
  maxBytes: number;
}

function unplacedHint({ unplaced, unknownDestinations: { first, count } }: ListPreview) {
  const which = unplaced === 1 ? "the project" : `the ${figure(unplaced)} projects`;
  if (count === 0) return `For ${which} with no destination in the file.`;
  return `For ${which} whose destination is unknown or unverified here: ${first.slice(0, 5).join(", ")}${count > 5 ? "…" : "."}`;
}

export function ImportSheet({ choices, maxBytes, onClose }: ImportSheetProps & { onClose(): void }) {
  const path = `${useWorkspace().api}/watch-list`;
  const { call, pending } = useCall();
  const [file, setFile] = useState<File>();
  const [destinationId, setDestinationId] = useState(String(firstChoice(choices)));
  const query = `?destinationId=${destinationId}`;
  const { preview, problem, reading } = useFilePreview<ListPreview>(
    `${path}/preview${query}`,
    file,
    maxBytes,
  );
  const busy = pending || reading;
  return (
    <Sheet
      title="Import a file"
      description="You see what would change first. Nothing is deleted, and nothing is sent for past releases."
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-4">
        <FileField
          label="Watch list or OPML"
          accept=".yaml,.yml,.opml,.xml"
          hint={`Drop an exported watch list here, or a feed reader's OPML. Up to ${inMegabytes(maxBytes)}.`}
          error={problem?.message}
          onChange={({ target }) => setFile(target.files?.[0])}
        />
        {!!preview?.unplaced && (
          <DestinationField
            choices={choices}
            defaultValue={destinationId}
            hint={unplacedHint(preview)}
            onChange={({ target }) => setDestinationId(target.value)}
          />
        )}
        {preview && <Preview preview={preview} />}
        {busy && <Progress label="Reading the file" value={0} max={null} />}
        <Actions onCancel={onClose}>
          <Button
            disabled={busy || !preview || preview.add.count + preview.change.count === 0}
            onClick={async () => (await call("POST", path + query, file)) && onClose()}
          >
            Start import
          </Button>
        </Actions>
      </div>
    </Sheet>
  );
}
