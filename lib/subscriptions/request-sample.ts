import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { sampleRelease } from "@/lib/projects/sample-release";
import { meterFor } from "@/lib/scanning/meter";
import { startSending } from "@/lib/scheduling/start-work";
import { sourceOf } from "@/lib/sources";
import { findConfirmation, sampleKey } from "./confirm";

/** Mails a confirmed subscriber the latest release, once, to show what an alert looks like. */
export async function requestSample(actor: Actor, token: unknown) {
  const { used, subscription } = await findConfirmation(token);
  const { project, destination } = subscription;
  const release = used ? await sampleRelease(project) : null;
  if (!release) throw new AppError("not_found");

  const owed = { destinationId: destination.id, key: sampleKey(project.id, release.tag) };
  if (await db().delivery.count({ where: owed })) return;
  if (release.notes === null && !release.bare) {
    const [found] = await sourceOf(project).readNotes(
      [{ name: project.name, tag: release.tag }],
      meterFor(actor),
    );
    if (found) await db().release.update({ where: { id: release.id }, data: found });
  }
  await db().delivery.createMany({
    data: {
      ...owed,
      workspaceId: destination.workspaceId,
      channel: destination.channel,
      kind: "sample",
      subscriptionId: subscription.id,
      urgent: true,
      dueAt: now(),
      createdAt: now(),
    },
    skipDuplicates: true,
  });
  startSending();
}
