import { editFollowing, editRequest, editResult } from "@/lib/following/edit-following";
import { follow, followRequest, followResult } from "@/lib/following/follow";
import { removeImport } from "@/lib/following/imports/remove-import";
import { importRequest, startImport } from "@/lib/following/imports/start-import";
import { importView, listImports, viewImport } from "@/lib/following/imports/view-imports";
import { followingPage, followingQuery, listFollowing } from "@/lib/following/list-following";
import { previewFollowing, previewRequest, previewResult } from "@/lib/following/preview-following";
import { listQuery, pageOf } from "@/lib/platform/paging";
import { define, done } from "./define";

const tag = "Following";
const LOOK_UP_ERRORS = [
  "repository_not_found",
  "package_not_found",
  "rate_limited",
  "upstream_unavailable",
  "registry_unavailable",
] as const;

export const followingCalls = {
  list: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/subscriptions",
    tag,
    summary: "What a workspace follows",
    query: followingQuery,
    reply: followingPage,
    run: (actor, { workspaceId }, input) => listFollowing(actor, workspaceId, input),
  }),
  follow: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/subscriptions",
    tag,
    summary: "Follow a project, or many",
    description:
      "One is followed at once. Many start an import. A subscription that exists is left as it is.",
    body: followRequest,
    reply: followResult,
    errors: [...LOOK_UP_ERRORS, "too_large"],
    run: (actor, { workspaceId }, input) => follow(actor, workspaceId, input),
  }),
  edit: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/subscriptions/edit",
    tag,
    summary: "Pause, resume, delete or move subscriptions, or set their rule",
    body: editRequest,
    reply: editResult,
    errors: ["rate_limited"],
    run: (actor, { workspaceId }, input) => editFollowing(actor, workspaceId, input),
  }),
  preview: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/subscriptions/preview",
    tag,
    summary: "Try a rule against a project's history",
    body: previewRequest,
    reply: previewResult,
    errors: [...LOOK_UP_ERRORS],
    run: (actor, { workspaceId }, input) => previewFollowing(actor, workspaceId, input),
  }),
  listImports: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/imports",
    tag,
    summary: "Imports under way, and the reports of recent ones",
    query: listQuery,
    reply: pageOf(importView),
    run: (actor, { workspaceId }, input) => listImports(actor, workspaceId, input),
  }),
  startImport: define({
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/imports",
    tag,
    summary: "Import a user's stars or an organisation's repositories",
    body: importRequest,
    reply: importView,
    errors: ["rate_limited"],
    run: (actor, { workspaceId }, input) => startImport(actor, workspaceId, input),
  }),
  viewImport: define({
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/imports/{importId}",
    tag,
    summary: "An import's progress and report",
    reply: importView,
    run: (actor, { workspaceId, importId }) => viewImport(actor, workspaceId, importId),
  }),
  removeImport: define({
    method: "delete",
    path: "/api/v1/workspaces/{workspaceId}/imports/{importId}",
    tag,
    summary: "Stop an import, and forget its report",
    description: "What it has followed stays.",
    reply: done,
    run: (actor, { workspaceId, importId }) => removeImport(actor, workspaceId, importId),
  }),
};
