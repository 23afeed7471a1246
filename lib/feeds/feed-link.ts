// Each member has a link of their own to the workspace's feed, so that one who leaves takes only theirs along.
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { requireMember, requireUser } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { deriveToken, hashToken } from "@/lib/platform/secrets";

export const feedLinkView = z.object({
  url: z.string().nullable().describe("A secret. Null while you have none."),
});

const tokenOf = (seed: string) => deriveToken(`feed:${seed}`);

export const feedUrl = (token: string) => `${config().BASE_URL}/feeds/workspaces/${token}`;

const viewOf = (seed: string | null) => ({ url: seed && feedUrl(tokenOf(seed)) });

/** No API key may learn a link, which would outlive the key. */
async function requireSignedIn(actor: Actor, workspaceId: number) {
  const member = await requireMember(actor, workspaceId);
  requireUser(actor);
  return member;
}

async function setSeed(
  { workspaceId, userId }: { workspaceId: number; userId: number },
  feedSeed: string | null,
) {
  const feedTokenHash = feedSeed ? hashToken(tokenOf(feedSeed)) : null;
  await db().member.updateMany({ where: { workspaceId, userId }, data: { feedSeed, feedTokenHash } });
  return viewOf(feedSeed);
}

export const viewFeedLink = async (actor: Actor, workspaceId: number) =>
  viewOf((await requireSignedIn(actor, workspaceId)).feedSeed);

/** The link before it, if any, stops working. */
export const makeFeedLink = async (actor: Actor, workspaceId: number) =>
  setSeed(await requireSignedIn(actor, workspaceId), randomUUID());

export const revokeFeedLink = async (actor: Actor, workspaceId: number) =>
  setSeed(await requireMember(actor, workspaceId), null);
