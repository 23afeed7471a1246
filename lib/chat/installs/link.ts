// Linking takes proof from both sides: a one-time link from the chat, used by an owner of the workspace.
import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Actor } from "@/lib/accounts/actor";
import { AppError, invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { fromNow, MINUTE, now } from "@/lib/platform/clock";
import { db } from "@/lib/platform/db";
import { hashToken } from "@/lib/platform/secrets";
import { changeWorkspace } from "@/lib/workspaces/change-workspace";
import { botOf } from "../bots";
import { moveInstall, releaseInstalls } from "./move-install";

export const LINK_MINUTES = 30;
const SPENT = "This link was used or has expired. Type /npmlink in the chat for another.";

export const linkRequest = z
  .object({ token: z.string(SPENT).max(200, SPENT).describe("The end of the link that `/npmlink` gives.") })
  .meta({ example: { token: "0".repeat(64) } });

const openLink = (token: string) => ({ linkHash: hashToken(token), linkExpiresAt: { gt: now() } });

/** The path of a link that replaces the last. */
export async function offerLink(id: number) {
  const token = randomBytes(32).toString("hex");
  const data = { linkHash: hashToken(token), linkExpiresAt: fromNow(LINK_MINUTES * MINUTE) };
  await db().chatInstall.update({ where: { id }, data });
  return `/chat/link/${token}`;
}

/** What a link is for, and the workspaces that the actor could take it to. */
export async function viewLink(actor: Actor, token: string) {
  const install = await db().chatInstall.findFirst({ where: openLink(token) });
  if (!install) throw new AppError("token_not_found");
  const workspaces =
    actor.kind === "user" && !actor.key
      ? await db().workspace.findMany({
          where: { members: { some: { userId: actor.userId, role: "owner" } } },
          select: { id: true, name: true },
          orderBy: [{ personal: "asc" }, { id: "asc" }],
        })
      : null;
  const isLinked = (await db().member.count({ where: { workspaceId: install.workspaceId } })) > 0;
  return { name: install.name, platform: botOf(install).title, isLinked, workspaces };
}

export const linkInstall = (actor: Actor, workspaceId: number, input: unknown) =>
  changeWorkspace(actor, workspaceId, "owner", async (tx) => {
    const where = openLink(validate(linkRequest, input).token);
    const [install] = await tx.chatInstall.updateManyAndReturn({ where, data: { linkHash: null } });
    if (!install) throw invalidField("token", SPENT);
    await moveInstall(tx, install.id, workspaceId);
  });

export const unlinkInstall = (actor: Actor, workspaceId: number, id: number) =>
  changeWorkspace(actor, workspaceId, "owner", async (tx) => {
    if (!(await tx.chatInstall.count({ where: { id, workspaceId } }))) throw new AppError("not_found");
    await releaseInstalls(tx, { id });
  });
