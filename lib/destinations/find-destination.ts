import { AppError } from "@/lib/errors";
import { db } from "@/lib/platform/db";

export async function findDestination(workspaceId: number, id: number) {
  const destination = await db().destination.findFirst({
    where: { id, workspaceId },
  });
  if (!destination) throw new AppError("not_found");
  return destination;
}
