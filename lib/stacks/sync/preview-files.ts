import { requireKnown } from "@/lib/accounts/access";
import type { Actor } from "@/lib/accounts/actor";
import { db } from "@/lib/platform/db";
import { requireStack } from "../find-stack";
import { readFiles, type StackFiles } from "./read-files";
import { changesTo } from "./changes";
import { asRead } from "./in-turn";
import type { Preview } from "./replies";
import { readReplacement, refuseIfKept, type Upload } from "./upload";

export const previewOf = ({ dependencies, skipped, files }: StackFiles): Preview => ({
  dependencies: dependencies.map(({ source, name, version, direct }) => ({
    source,
    name,
    version: version || null,
    direct,
  })),
  skipped,
  files,
});

/** It stores nothing, and asks no registry. */
export async function previewFiles(actor: Actor, upload: Upload) {
  requireKnown(actor);
  return asRead(actor, async () => previewOf(await readFiles((await upload()).files)));
}

/** Also says what a sync of these files would change. */
export async function previewSync(actor: Actor, workspaceId: number, stackId: number, upload: Upload) {
  const { stack } = await requireStack(actor, workspaceId, stackId);
  refuseIfKept(stack);
  return asRead(actor, async () => {
    const read = await readReplacement(upload);
    return {
      ...previewOf(read),
      changes: await changesTo(db(), stackId, read.dependencies),
      pathsBefore: (stack.files as Preview["files"]).map(({ path }) => path),
    };
  });
}
