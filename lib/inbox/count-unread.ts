import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { readerOf } from "./follows";
import { findReleases } from "./timeline";

const MOST = 100;

export const unreadCount = z.object({ unread: z.int().describe(`Counted no further than ${MOST}.`) });

export async function countUnread(actor: Actor, workspaceId: number) {
  const reader = await readerOf(actor, workspaceId);
  return { unread: (await findReleases(reader, { unread: true }, MOST)).length };
}
