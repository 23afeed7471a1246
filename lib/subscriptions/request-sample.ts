import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { fetchNotes, lacksNotes } from "@/lib/projects/fetch-notes";
import { sampleRelease } from "@/lib/projects/sample-release";
import { startSending } from "@/lib/scheduling/start-work";
import { findConfirmation, sampleKey } from "./confirm";

/** Mails a confirmed subscriber the latest release, once, to show what an alert looks like. */
export async function requestSample(actor: Actor, token: unknown) {
  const { used, subscription } = await findConfirmation(token);
  const { project, destination } = subscription;
  const release = used ? await sampleRelease(project) : null;
  if (!release) throw new AppError("not_found");

  const owed = { destinationId: destination.id, key: sampleKey(project.id, release.tag) };
  if (await db().delivery.count({ where: owed })) return;
  if (lacksNotes(release, project)) await fetchNotes(actor, project, release);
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
