// Which workspaces may send newsletters. Anyone can make a workspace, so none may until an operator says so.
import { z } from "zod";
import { requireOperator } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { pagingById, toPage } from "@/lib/platform/paging";
import { searchText } from "@/lib/platform/search-text";
import { AppError } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { db, type Prisma } from "@/lib/platform/db";

export const permissionsQuery = z.object({
  ...pagingById,
  q: searchText.describe("Part of a workspace's name or of an owner's address."),
  allowed: z.stringbool().optional(),
});
export const permissionChange = z.object({ allowed: z.boolean() }).meta({ example: { allowed: true } });
export const permissionView = z.object({
  workspaceId: z.int(),
  name: z.string(),
  owners: z.array(z.string()),
  allowed: z.boolean(),
  topics: z.int(),
});

export type Permission = z.infer<typeof permissionView>;

export async function listPermissions(actor: Actor, input: unknown) {
  requireOperator(actor);
  const { limit, after, q, allowed } = validate(permissionsQuery, input);
  const matching: Prisma.WorkspaceWhereInput[] = [
    { name: { contains: q, mode: "insensitive" } },
    { members: { some: { role: "owner", user: { email: { contains: q } } } } },
  ];
  const workspaces = await db().workspace.findMany({
    where: { id: { gt: after }, newsletters: allowed, OR: matching },
    include: {
      members: { where: { role: "owner" }, include: { user: true } },
      _count: { select: { topics: true } },
    },
    orderBy: { id: "asc" },
    take: limit + 1,
  });
  const permissions = workspaces.map(({ id, name, members, newsletters, _count }): Permission => ({
    workspaceId: id,
    name,
    owners: members.flatMap(({ user }) => user.email ?? []).sort(),
    allowed: newsletters,
    topics: _count.topics,
  }));
  return toPage(permissions, limit, ({ workspaceId }) => workspaceId);
}

/** Without leave, a workspace's topics are kept but frozen: nothing is sent, shown or changed. */
export async function setPermission(actor: Actor, workspaceId: number, input: unknown) {
  requireOperator(actor);
  const { allowed } = validate(permissionChange, input);
  const { count } = await db().workspace.updateMany({
    where: { id: workspaceId },
    data: { newsletters: allowed },
  });
  if (!count) throw new AppError("not_found");
}
