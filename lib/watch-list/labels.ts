import { labelOf } from "@/lib/following/choose-destination";
import { db, type Destination } from "@/lib/platform/db";

/** A workspace's destinations by what a file calls them. Two chat teams may each have a `#releases`. */
export async function destinationsByLabel(workspaceId: number) {
  const labelled = new Map<string, Destination>();
  for (const destination of await db().destination.findMany({
    where: { workspaceId },
    orderBy: { id: "asc" },
  })) {
    let label = labelOf(destination);
    for (let count = 2; labelled.has(label); count++) label = `${labelOf(destination)} (${count})`;
    labelled.set(label, destination);
  }
  return labelled;
}
