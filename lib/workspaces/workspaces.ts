import { z } from "zod";
import { requireMember, requireUser } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { nameSchema } from "@/lib/accounts/name";
import { AppError, invalidField } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db, type Role, type Workspace } from "@/lib/platform/db";
import { readListQuery, toPage } from "@/lib/platform/paging";
import { addWorkspace } from "./add-workspace";
import { roleSchema } from "./members";

export const MAX_OWNED = 20;

export const workspaceView = z.object({
  id: z.number(),
  name: z.string(),
  personal: z.boolean(),
  role: roleSchema.describe("Yours."),
});
export type WorkspaceView = z.infer<typeof workspaceView>;

export const workspaceFields = z.object({ name: nameSchema }).meta({ example: { name: "Platform team" } });

const viewOf = ({ id, name, personal }: Workspace, role: Role): WorkspaceView => ({
  id,
  name,
  personal,
  role,
});

/** A key sees its own workspace alone. */
export async function listWorkspaces(actor: Actor, input: unknown) {
  if (actor.kind !== "user") throw new AppError("unauthorized");
  const { limit, after, take } = readListQuery(input);
  const memberships = await db().member.findMany({
    where: { userId: actor.userId, workspaceId: { ...after, equals: actor.key?.workspaceId } },
    include: { workspace: true },
    orderBy: { workspaceId: "asc" },
    take,
  });
  return toPage(
    memberships.map(({ workspace, role }) => viewOf(workspace, role)),
    limit,
    ({ id }) => id,
  );
}

export async function viewWorkspace(actor: Actor, workspaceId: number) {
  const { workspace, role } = await requireMember(actor, workspaceId);
  return viewOf(workspace, role);
}

export async function createWorkspace(actor: Actor, input: unknown) {
  const { userId } = requireUser(actor);
  const { name } = validate(workspaceFields, input);
  return db().$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "User" WHERE id = ${userId} FOR NO KEY UPDATE`;
    if ((await tx.member.count({ where: { userId, role: "owner" } })) >= MAX_OWNED)
      throw invalidField("name", `You can own at most ${MAX_OWNED} workspaces. Delete or leave one first.`);
    return viewOf(await addWorkspace(tx, userId, { name }), "owner");
  });
}

export async function renameWorkspace(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId, "owner");
  const data = validate(workspaceFields, input);
  return viewOf(await db().workspace.update({ where: { id: workspaceId }, data }), "owner");
}
