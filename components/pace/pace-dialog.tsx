import { submitting, useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import { Actions, Dialog } from "@/components/ui/dialog";
import type { DestinationView } from "@/lib/destinations/list-destinations";
import { PaceFields } from "./pace-fields";
import { readPace } from "./read-pace";

export function PaceDialog({ destination, onClose }: { destination: DestinationView; onClose(): void }) {
  const { api, user } = useWorkspace();
  const { call, pending, errorFor } = useCall("every", "at", "weekday", "quiet", "timeZone");
  // Every account starts in UTC, so that says less than the browser does.
  const timeZone = user.timeZone === "UTC" ? undefined : user.timeZone;

  const save = submitting(async (_, form) => {
    const path = `${api}/destinations/${destination.id}/pace`;
    if (await call("PUT", path, readPace(new FormData(form)), { success: "Saved" })) onClose();
  });

  return (
    <Dialog
      title="Pace"
      description={`When ${destination.label} hears of releases. What is waiting moves to the new pace.${destination.stacks ? " Stacks keep their own pace, and take only the quiet hours." : ""}`}
      onClose={onClose}
    >
      <form onSubmit={save} noValidate className="grid grid-cols-1 gap-4">
        <PaceFields pace={{ timeZone, ...destination.pace }} errorFor={errorFor} />
        <Actions onCancel={onClose}>
          <Button disabled={pending}>Save pace</Button>
        </Actions>
      </form>
    </Dialog>
  );
}
