import { db, type Project, type Release } from "@/lib/platform/db";
import { noteFormerKey } from "@/lib/scanning/repository";
import { cancelRepeats } from "@/lib/scanning/same-release";

/** A look has shown that a package names its repository as it once was called, so the two may be about to tell the same. */
export async function noteRename(
  { id, tag, project }: Release & { project: Project },
  { source, former, key }: { source: string; former: string; key: string },
) {
  const repository = await db().project.findUnique({ where: { source_key: { source, key } } });
  if (!repository) return;
  await db().$transaction(async (tx) => {
    await noteFormerKey(tx, repository, former);
    const events = await tx.event.findMany({
      where: { projectId: project.id, releaseId: id, kind: "released" },
    });
    await cancelRepeats(
      tx,
      project,
      events.map((event) => ({ id: event.id, tag })),
    );
  });
}
