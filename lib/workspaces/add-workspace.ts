import { now } from "@/lib/platform/clock";
import type { Transaction } from "@/lib/platform/db";

/** A workspace with its first owner and its inbox. */
export const addWorkspace = (tx: Transaction, userId: number, given: { name: string; personal?: boolean }) =>
  tx.workspace.create({
    data: {
      ...given,
      createdAt: now(),
      members: { create: { userId, role: "owner" } },
      destinations: { create: { channel: "inbox", target: "", own: false, verifiedAt: now() } },
    },
  });
