import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { now } from "@/lib/platform/clock";
import type { Finding, Transaction } from "@/lib/platform/db";
import { requireStack, withStack } from "../find-stack";
import { viewFindings } from "./finding-view";
import { isPressing } from "./tell-findings";
import { cancelWaiting, DISMISSED, hurryWaiting, restoreWaiting } from "./waiting";

const LONGEST_REASON = 500;
const NEEDED = "Say why it does not matter.";

export const dismissal = z
  .strictObject({
    reason: z
      .string(NEEDED)
      .trim()
      .min(1, NEEDED)
      .max(LONGEST_REASON, `Use at most ${LONGEST_REASON} characters.`)
      .regex(/^(?:[^\p{Cc}\p{Cs}]|[\t\r\n])*$/u, "Use plain text."),
  })
  .meta({ example: { reason: "We never call the function that it concerns." } });

type Ids = { workspaceId: number; stackId: number; findingId: number };

async function changeFinding(
  { stackId, findingId }: Ids,
  change: (tx: Transaction, finding: Finding) => Promise<void>,
) {
  await withStack(stackId, async (tx) => {
    const finding = await tx.finding.findFirst({ where: { id: findingId, stackId } });
    if (finding) await change(tx, finding);
  });
  const [view] = await viewFindings(stackId, [findingId]);
  if (!view) throw new AppError("not_found");
  return view;
}

/** It stays dismissed whatever upstream goes on to say, and what has not been sent of it is cancelled. */
export async function dismissFinding(actor: Actor, ids: Ids, input: unknown) {
  const { member } = await requireStack(actor, ids.workspaceId, ids.stackId);
  const { reason } = validate(dismissal, input);
  return changeFinding(ids, async (tx, { id }) => {
    const data = { dismissedAt: now(), dismissedFor: reason, dismissedById: member.userId };
    await tx.finding.update({ where: { id }, data });
    await cancelWaiting(tx, [id], DISMISSED);
  });
}

/** The caller then starts the sending. */
export async function undoDismissal(actor: Actor, ids: Ids) {
  await requireStack(actor, ids.workspaceId, ids.stackId);
  return changeFinding(ids, async (tx, finding) => {
    const data = { dismissedAt: null, dismissedFor: null, dismissedById: null };
    await tx.finding.update({ where: { id: finding.id }, data });
    if (finding.resolvedAt) return;
    await restoreWaiting(tx, [finding.id]);
    // It may have become graver meanwhile.
    if (isPressing(finding)) await hurryWaiting(tx, [finding.id]);
  });
}
