// What people do with a stack's repository. Each reads it while they wait, so that a fault is theirs to see.
import { z } from "zod";
import { requireKnown, requireMember } from "@/lib/accounts/access";
import { throttleActor, type Actor } from "@/lib/accounts/actor";
import { isAppError, refusal } from "@/lib/errors";
import { validate } from "@/lib/errors/validate";
import { queueJob } from "@/lib/jobs/job";
import { db, type Stack, type Transaction } from "@/lib/platform/db";
import type { FileListing } from "@/lib/sources/files";
import { createStackWith, newStack } from "../edit-stack";
import { requireStack } from "../find-stack";
import { REPOSITORY_READS } from "../limits";
import { applySync, changing, noteFailure } from "./apply-sync";
import { github, listFiles } from "./ask-github";
import { changesTo } from "./changes";
import { asRead } from "./in-turn";
import { previewOf } from "./preview-files";
import { readRepository } from "./read-repository";
import { jobOf, manifestsIn, nextCheck, type Cursor } from "./repository-job";

const WHICH = "Give a GitHub repository, as owner/name or a link.";
const repository = z.string(WHICH).max(500, WHICH).describe("A public GitHub repository, by name or link.");

export const repositoryChoice = z.strictObject({ repository }).meta({ example: { repository: "acme/shop" } });
export const newRepositoryStack = newStack
  .extend({ repository })
  .meta({ example: { name: "Shop", repository: "acme/shop" } });

/** A stack's own repository is read with what its job remembers. */
async function read(actor: Actor, given: string, stack?: Stack) {
  const name = github().parseName(given);
  if (!name) throw refusal("repository", WHICH);
  await throttleActor(actor, "read-repository", REPOSITORY_READS);
  const isOwn = stack?.repository && github().keyOf(stack.repository) === github().keyOf(name);
  const known = isOwn
    ? ((await db().job.findFirst({ where: jobOf(stack.id) }))?.cursor as Cursor)
    : undefined;
  return asRead(actor, async () => {
    const listing = (await listFiles({ name, cursor: known?.upstream, thorough: true })) as FileListing;
    const { found, fingerprint } = manifestsIn(listing);
    const { read, ...state } = await readRepository(listing.name, found, known?.readable ?? []);
    const cursor: Cursor = { ...state, fingerprint, upstream: listing.cursor };
    return { name: listing.name, files: read, cursor };
  });
}

async function keepTo(
  tx: Transaction,
  stack: Stack,
  { name, files, cursor }: Awaited<ReturnType<typeof read>>,
) {
  const report = await applySync(tx, stack, files, "repository");
  await tx.stack.updateMany({ where: { id: stack.id }, data: { repository: name, syncError: cursor.note } });
  await tx.job.deleteMany({ where: jobOf(stack.id) });
  await queueJob(tx, { ...jobOf(stack.id), cursor, dueAt: nextCheck() });
  return report;
}

/** It asks GitHub alone. */
export async function previewRepository(actor: Actor, input: unknown) {
  requireKnown(actor);
  const { name, files } = await read(actor, validate(repositoryChoice, input).repository);
  return { repository: name, ...previewOf(files) };
}

export async function previewRepositorySync(
  actor: Actor,
  workspaceId: number,
  stackId: number,
  input: unknown,
) {
  const { stack } = await requireStack(actor, workspaceId, stackId);
  const { name, files } = await read(actor, validate(repositoryChoice, input).repository, stack);
  return {
    repository: name,
    ...previewOf(files),
    changes: await changesTo(db(), stackId, files.dependencies),
  };
}

export async function createFromRepository(actor: Actor, workspaceId: number, input: unknown) {
  await requireMember(actor, workspaceId);
  const { repository: given } = validate(newRepositoryStack, input);
  const settings = Object.entries(input as object).filter(([name]) => name !== "repository");
  const reading = await read(actor, given);
  return createStackWith(actor, workspaceId, Object.fromEntries(settings), (tx, stack) =>
    keepTo(tx, stack, reading),
  );
}

export async function setRepository(actor: Actor, workspaceId: number, stackId: number, input: unknown) {
  const { stack } = await requireStack(actor, workspaceId, stackId);
  const reading = await read(actor, validate(repositoryChoice, input).repository, stack);
  return changing(stackId, (tx, locked) => keepTo(tx, locked, reading));
}

export async function syncRepository(actor: Actor, workspaceId: number, stackId: number) {
  const { stack } = await requireStack(actor, workspaceId, stackId);
  if (!stack.repository) throw refusal("repository", "This stack keeps to no repository.");
  const reading = await read(actor, stack.repository, stack).catch(async (error: unknown) => {
    // Being asked to wait says nothing of the repository.
    if (isAppError(error) && error.code !== "rate_limited")
      await noteFailure({ id: stackId, repository: stack.repository }, error);
    throw error;
  });
  return changing(stackId, (tx, locked) => {
    if (locked.repository !== stack.repository && locked.repository !== reading.name)
      throw refusal("repository", "The stack's repository was changed meanwhile.");
    return keepTo(tx, locked, reading);
  });
}

/** Its dependencies stay as they are. */
export async function clearRepository(actor: Actor, workspaceId: number, stackId: number) {
  await requireStack(actor, workspaceId, stackId);
  await changing(stackId, async (tx) => {
    const where = { id: stackId, repository: { not: null } };
    await tx.stack.updateMany({ where, data: { repository: null, syncError: null } });
    await tx.job.deleteMany({ where: jobOf(stackId) });
  });
}
