import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { idSchema, validate } from "@/lib/errors/validate";
import { db, type Stack } from "@/lib/platform/db";
import { paging, toPage } from "@/lib/platform/paging";
import { summarise, summarySchema } from "./summarise";

export const stacksQuery = z.object({
  ...paging,
  after: idSchema.optional().describe(paging.after.description!),
});

export const listedStack = z.object({
  id: z.int(),
  name: z.string(),
  summary: summarySchema,
  syncedAt: z.iso.datetime().nullable(),
  syncedBy: z.enum(["upload", "repository", "key"]).nullable(),
  syncError: z.string().nullable().describe("Why a later sync changed nothing, or left a file out."),
  syncPartial: z.boolean().describe("Whether `syncError` is about one file, and the others were synced."),
  repository: z.string().nullable().describe("The GitHub repository whose manifests it keeps to."),
  advisoriesCheckedAt: z.iso.datetime().nullable().describe("The last whole check."),
  advisoriesError: z.string().nullable().describe("Why a later check failed."),
});

export type ListedStack = z.output<typeof listedStack>;

export async function asListed(stack: Stack): Promise<ListedStack> {
  const { id, name, syncedBy, syncError, repository, advisoriesError } = stack;
  return {
    id,
    name,
    syncedBy,
    syncError,
    repository,
    advisoriesError,
    syncPartial: (stack.skipped as { reason: string }[]).some(({ reason }) => reason === syncError),
    summary: await summarise(stack),
    syncedAt: stack.syncedAt?.toISOString() ?? null,
    advisoriesCheckedAt: stack.advisoriesCheckedAt?.toISOString() ?? null,
  };
}

/** The oldest first. */
export async function listStacks(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { limit, after } = validate(stacksQuery, input);
  const stacks = await db().stack.findMany({
    where: { workspaceId, id: { gt: after ?? 0 } },
    orderBy: { id: "asc" },
    take: limit + 1,
  });
  const { items, next } = toPage(stacks, limit, ({ id }) => id);
  // One at a time, so that a long list does not take every connection.
  const listed = [];
  for (const stack of items) listed.push(await asListed(stack));
  return { items: listed, next };
}
