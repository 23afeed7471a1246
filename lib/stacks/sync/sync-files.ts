import { z } from "zod";
import { requireMember } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { validate } from "@/lib/errors/validate";
import { createStackWith } from "../edit-stack";
import { requireStack } from "../find-stack";
import { readFiles } from "./read-files";
import { applySync, changing } from "./apply-sync";
import { asRead } from "./in-turn";
import { readReplacement, refuseIfKept, uploadQuery, type Upload } from "./upload";

export const firstUploadQuery = uploadQuery.extend({
  name: z.string().optional().describe("The stack's, where no form gives its settings."),
});

/** Replaces a stack's dependencies. The caller then starts the jobs. */
export async function syncFiles(actor: Actor, workspaceId: number, stackId: number, upload: Upload) {
  refuseIfKept((await requireStack(actor, workspaceId, stackId)).stack);
  return asRead(actor, async () => {
    const read = await readReplacement(upload);
    return changing(stackId, (tx, stack) => {
      refuseIfKept(stack);
      return applySync(tx, stack, read, "upload");
    });
  });
}

export async function createFromFiles(actor: Actor, workspaceId: number, query: unknown, upload: Upload) {
  await requireMember(actor, workspaceId);
  const { name } = validate(firstUploadQuery, query);
  return asRead(actor, async () => {
    const { files, settings = { name } } = await upload();
    const read = await readFiles(files);
    return createStackWith(actor, workspaceId, settings, (tx, stack) => applySync(tx, stack, read, "upload"));
  });
}
