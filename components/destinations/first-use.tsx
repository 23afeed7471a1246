import { toast } from "sonner";
import { PageLink } from "@/components/dashboard/page-link";
import { useCall } from "@/components/dashboard/use-call";
import { useWorkspace } from "@/components/dashboard/workspace";
import { Button } from "@/components/ui/button";
import type { DestinationView } from "@/lib/destinations/list-destinations";
import type { EditResult } from "@/lib/following/edit-following";
import { counted } from "@/lib/utils/figures";
import { countOf } from "./count-of";

/** What gives a destination that hears of nothing its first projects. */
export function FirstUse({ destination, inbox }: Record<"destination" | "inbox", DestinationView>) {
  const { api, base } = useWorkspace();
  const { call, pending } = useCall();

  async function takeOver() {
    const move = { action: "move", destinationId: destination.id, filter: { destinationId: inbox.id } };
    const result = await call<EditResult>("POST", `${api}/subscriptions/edit`, move);
    if (result) toast.success(`${destination.label} now hears of ${counted(result.changed, "project")}`);
  }

  return (
    <div className="flex flex-wrap gap-2 pl-12">
      {inbox.projects > 0 && (
        <Button size="small" disabled={pending} onClick={takeOver}>
          Send it the inbox’s {countOf({ projects: inbox.projects, stacks: 0 }, 1000)}
        </Button>
      )}
      <PageLink size="small" href={`${base}/following?sendTo=${destination.id}`}>
        Follow a project for it
      </PageLink>
    </div>
  );
}
