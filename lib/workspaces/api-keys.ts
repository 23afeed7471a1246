import { randomBytes } from "node:crypto";
import { z } from "zod";
import { requireMember, requireUser } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { nameSchema } from "@/lib/accounts/name";
import { AppError, invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { now } from "@/lib/platform/clock";
import { db, type ApiKey, type User } from "@/lib/platform/db";
import { readListQuery, toPage } from "@/lib/platform/paging";
import { hashToken } from "@/lib/platform/secrets";
import { changeWorkspace } from "./change-workspace";

export const MAX_KEYS = 20;

export const apiKeyView = z.object({
  id: z.number(),
  name: z.string(),
  hint: z.string().describe("The key's last four characters."),
  createdBy: z.string().nullable(),
  createdAt: z.iso.datetime(),
  lastUsedAt: z.iso.datetime().nullable().describe("To the minute."),
});
export type ApiKeyView = z.infer<typeof apiKeyView>;

export const newApiKeyView = apiKeyView.extend({ key: z.string().describe("Shown only this once.") });

export const apiKeyRequest = z.object({ name: nameSchema }).meta({ example: { name: "Deploy script" } });

const viewOf = ({ id, name, hint, createdAt, lastUsedAt }: ApiKey, maker: User): ApiKeyView => ({
  id,
  name,
  hint,
  createdBy: maker.email,
  createdAt: createdAt.toISOString(),
  lastUsedAt: lastUsedAt?.toISOString() ?? null,
});

export async function listApiKeys(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId, "owner");
  const { limit, after, take } = readListQuery(input);
  const keys = await db().apiKey.findMany({
    where: { workspaceId, id: after },
    include: { user: true },
    orderBy: { id: "asc" },
    take,
  });
  return toPage(
    keys.map((key) => viewOf(key, key.user)),
    limit,
    ({ id }) => id,
  );
}

export const createApiKey = (actor: Actor, workspaceId: number, input: unknown) =>
  changeWorkspace(actor, workspaceId, "owner", async (tx, { user }) => {
    requireUser(actor);
    const { name } = validate(apiKeyRequest, input);
    if ((await tx.apiKey.count({ where: { workspaceId } })) >= MAX_KEYS)
      throw invalidField("name", `A workspace has at most ${MAX_KEYS} keys. Revoke one first.`);
    const key = `sb_${randomBytes(32).toString("hex")}`;
    const stored = await tx.apiKey.create({
      data: {
        workspaceId,
        userId: user.id,
        name,
        keyHash: hashToken(key),
        hint: key.slice(-4),
        createdAt: now(),
      },
    });
    return { ...viewOf(stored, user), key };
  });

export async function revokeApiKey(actor: Actor, workspaceId: number, apiKeyId: number) {
  await requireMember(actor, workspaceId, "owner");
  const { count } = await db().apiKey.deleteMany({ where: { id: apiKeyId, workspaceId } });
  if (!count) throw new AppError("not_found");
}
