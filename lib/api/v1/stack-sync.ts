import { keyIn } from "@/lib/accounts/actor";
import { startStackWork } from "@/lib/scheduling/start-work";
import { KEY_SYNC_PATH } from "@/lib/stacks/sync/command";
import { previewFiles, previewSync } from "@/lib/stacks/sync/preview-files";
import {
  changes,
  preview,
  repositoryPreview,
  syncKey,
  syncPreview,
  syncReport,
} from "@/lib/stacks/sync/replies";
import {
  clearRepository,
  createFromRepository,
  newRepositoryStack,
  previewRepository,
  previewRepositorySync,
  repositoryChoice,
  setRepository,
  syncRepository,
} from "@/lib/stacks/sync/repository";
import { keySyncQuery, syncByKey } from "@/lib/stacks/sync/sync-by-key";
import { createFromFiles, firstUploadQuery, syncFiles } from "@/lib/stacks/sync/sync-files";
import { makeSyncKey, removeSyncKey } from "@/lib/stacks/sync/sync-key";
import { uploadQuery } from "@/lib/stacks/sync/upload";
import type { Operation } from "../operations";
import { filesIn } from "../stack-upload";
import { define, done } from "./define";

const tag = "Stacks";
const ALL = "/api/v1/workspaces/{workspaceId}/stacks";
const ONE = `${ALL}/{stackId}` as const;

const FILES =
  "The body is one file of up to 64 MB, whatever its type, or a form of files of up to 100 MB. Vercel passes 4.5 MB.";

const takesFiles = {
  method: "post",
  tag,
  takesFile: ["application/octet-stream", "multipart/form-data"],
  query: uploadQuery,
  description: FILES,
  errors: ["too_large", "rate_limited"],
} satisfies Partial<Operation>;

const readsRepository = {
  method: "post",
  tag,
  errors: ["too_large", "rate_limited", "upstream_unavailable"],
} satisfies Partial<Operation>;

async function thenLookUp<Report>(syncing: Promise<Report>) {
  const report = await syncing;
  startStackWork();
  return report;
}

export const stackSyncCalls = {
  preview: define({
    ...takesFiles,
    path: "/api/v1/stacks/preview",
    summary: "See how lockfiles and manifests would be read",
    description: `It stores nothing and makes no look-up. ${FILES}`,
    reply: preview,
    run: (actor, _ids, _query, request) => previewFiles(actor, filesIn(request)),
  }),
  createFromFiles: define({
    ...takesFiles,
    path: `${ALL}/from-files`,
    summary: "Create a stack with its first files",
    description: `${FILES} A form's text field \`settings\` may hold a new stack's JSON.`,
    query: firstUploadQuery,
    reply: syncReport,
    run: (actor, { workspaceId }, query, request) =>
      thenLookUp(createFromFiles(actor, workspaceId, query, filesIn(request))),
  }),
  previewSync: define({
    ...takesFiles,
    path: `${ONE}/sync/preview`,
    summary: "See what these files would add, change and remove",
    reply: syncPreview,
    run: (actor, { workspaceId, stackId }, _query, request) =>
      previewSync(actor, workspaceId, stackId, filesIn(request)),
  }),
  sync: define({
    ...takesFiles,
    path: `${ONE}/sync`,
    summary: "Replace a stack's dependencies with those of these files",
    reply: syncReport,
    run: (actor, { workspaceId, stackId }, _query, request) =>
      thenLookUp(syncFiles(actor, workspaceId, stackId, filesIn(request))),
  }),

  makeKey: define({
    method: "post",
    path: `${ONE}/key`,
    tag,
    summary: "Make or replace the key with which CI syncs a stack",
    description: "For an owner who is signed in.",
    reply: syncKey,
    run: (actor, { workspaceId, stackId }) => makeSyncKey(actor, workspaceId, stackId),
  }),
  removeKey: define({
    method: "delete",
    path: `${ONE}/key`,
    tag,
    summary: "Remove a stack's key",
    reply: done,
    run: (actor, { workspaceId, stackId }) => removeSyncKey(actor, workspaceId, stackId),
  }),
  syncByKey: define({
    ...takesFiles,
    path: KEY_SYNC_PATH,
    summary: "Sync a stack from CI",
    description: `It takes the stack's own key, and no other. ${FILES}`,
    query: keySyncQuery,
    reply: syncReport,
    run: (_actor, _ids, query, request) =>
      thenLookUp(syncByKey(keyIn(request.headers), query, filesIn(request))),
  }),

  previewRepository: define({
    ...readsRepository,
    path: "/api/v1/stacks/preview/repository",
    summary: "See how a public GitHub repository would be read",
    body: repositoryChoice,
    reply: repositoryPreview,
    run: (actor, _ids, input) => previewRepository(actor, input),
  }),
  createFromRepository: define({
    ...readsRepository,
    path: `${ALL}/from-repository`,
    summary: "Create a stack that keeps to a repository",
    body: newRepositoryStack,
    reply: syncReport,
    run: (actor, { workspaceId }, input) => thenLookUp(createFromRepository(actor, workspaceId, input)),
  }),
  previewRepositorySync: define({
    ...readsRepository,
    path: `${ONE}/repository/preview`,
    summary: "See what a repository would add, change and remove",
    body: repositoryChoice,
    reply: repositoryPreview.extend({ changes }),
    run: (actor, { workspaceId, stackId }, input) =>
      previewRepositorySync(actor, workspaceId, stackId, input),
  }),
  setRepository: define({
    ...readsRepository,
    method: "put",
    path: `${ONE}/repository`,
    summary: "Keep a stack to a repository, and sync it",
    body: repositoryChoice,
    reply: syncReport,
    run: (actor, { workspaceId, stackId }, input) =>
      thenLookUp(setRepository(actor, workspaceId, stackId, input)),
  }),
  syncRepository: define({
    ...readsRepository,
    path: `${ONE}/repository/sync`,
    summary: "Read a stack's repository now",
    reply: syncReport,
    run: (actor, { workspaceId, stackId }) => thenLookUp(syncRepository(actor, workspaceId, stackId)),
  }),
  clearRepository: define({
    method: "delete",
    path: `${ONE}/repository`,
    tag,
    summary: "Stop keeping a stack to its repository",
    description: "Its dependencies stay.",
    reply: done,
    run: (actor, { workspaceId, stackId }) => clearRepository(actor, workspaceId, stackId),
  }),
};
