import { listQuery, pageOf } from "@/lib/platform/paging";
import {
  apiKeyRequest,
  apiKeyView,
  createApiKey,
  listApiKeys,
  newApiKeyView,
  revokeApiKey,
} from "@/lib/workspaces/api-keys";
import { deleteWorkspace, workspaceDeletion } from "@/lib/workspaces/delete-workspace";
import {
  invitationRequest,
  invitationView,
  invite,
  listInvitations,
  revokeInvitation,
} from "@/lib/workspaces/invitations";
import { changeRole, listMembers, memberChange, memberView, removeMember } from "@/lib/workspaces/members";
import {
  createWorkspace,
  listWorkspaces,
  renameWorkspace,
  viewWorkspace,
  workspaceFields,
  workspaceView,
} from "@/lib/workspaces/workspaces";
import { define, done } from "./define";

const anyone = { tag: "Workspaces" };
const owners = { ...anyone, description: "For owners." };
const signedInOwners = { ...anyone, description: "For owners, with a session. No API key can do it." };

export const workspacesCalls = {
  list: define({
    ...anyone,
    method: "get",
    path: "/api/v1/workspaces",
    summary: "List your workspaces, or find the one that a key is for",
    query: listQuery,
    reply: pageOf(workspaceView),
    run: (actor, _, input) => listWorkspaces(actor, input),
  }),
  create: define({
    ...anyone,
    description: "Needs a session.",
    method: "post",
    path: "/api/v1/workspaces",
    summary: "Create a workspace for a team",
    body: workspaceFields,
    reply: workspaceView,
    run: (actor, _, input) => createWorkspace(actor, input),
  }),
  view: define({
    ...anyone,
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}",
    summary: "Read a workspace",
    reply: workspaceView,
    run: (actor, { workspaceId }) => viewWorkspace(actor, workspaceId),
  }),
  rename: define({
    ...owners,
    method: "patch",
    path: "/api/v1/workspaces/{workspaceId}",
    summary: "Rename a workspace",
    body: workspaceFields,
    reply: workspaceView,
    run: (actor, { workspaceId }, input) => renameWorkspace(actor, workspaceId, input),
  }),
  remove: define({
    ...owners,
    method: "delete",
    path: "/api/v1/workspaces/{workspaceId}",
    summary: "Delete a workspace and all that is in it",
    body: workspaceDeletion,
    reply: done,
    run: (actor, { workspaceId }, input) => deleteWorkspace(actor, workspaceId, input),
  }),

  listMembers: define({
    ...anyone,
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/members",
    summary: "List the members",
    query: listQuery,
    reply: pageOf(memberView),
    run: (actor, { workspaceId }, input) => listMembers(actor, workspaceId, input),
  }),
  changeRole: define({
    ...signedInOwners,
    method: "patch",
    path: "/api/v1/workspaces/{workspaceId}/members/{userId}",
    summary: "Change a member's role",
    body: memberChange,
    reply: done,
    run: (actor, { workspaceId, userId }, input) => changeRole(actor, workspaceId, userId, input),
  }),
  removeMember: define({
    ...anyone,
    method: "delete",
    path: "/api/v1/workspaces/{workspaceId}/members/{userId}",
    summary: "Leave, or as an owner remove a member",
    reply: done,
    run: (actor, { workspaceId, userId }) => removeMember(actor, workspaceId, userId),
  }),

  listInvitations: define({
    ...owners,
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/invitations",
    summary: "List the open invitations",
    query: listQuery,
    reply: pageOf(invitationView),
    run: (actor, { workspaceId }, input) => listInvitations(actor, workspaceId, input),
  }),
  invite: define({
    ...signedInOwners,
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/invitations",
    summary: "Invite someone by mail",
    body: invitationRequest,
    reply: invitationView,
    errors: ["rate_limited"],
    run: (actor, { workspaceId }, input) => invite(actor, workspaceId, input),
  }),
  revokeInvitation: define({
    ...owners,
    method: "delete",
    path: "/api/v1/workspaces/{workspaceId}/invitations/{invitationId}",
    summary: "Revoke an invitation",
    reply: done,
    run: (actor, { workspaceId, invitationId }) => revokeInvitation(actor, workspaceId, invitationId),
  }),

  listApiKeys: define({
    ...owners,
    method: "get",
    path: "/api/v1/workspaces/{workspaceId}/api-keys",
    summary: "List the API keys",
    query: listQuery,
    reply: pageOf(apiKeyView),
    run: (actor, { workspaceId }, input) => listApiKeys(actor, workspaceId, input),
  }),
  createApiKey: define({
    ...signedInOwners,
    method: "post",
    path: "/api/v1/workspaces/{workspaceId}/api-keys",
    summary: "Create an API key, which acts as you in this workspace",
    body: apiKeyRequest,
    reply: newApiKeyView,
    run: (actor, { workspaceId }, input) => createApiKey(actor, workspaceId, input),
  }),
  revokeApiKey: define({
    ...owners,
    method: "delete",
    path: "/api/v1/workspaces/{workspaceId}/api-keys/{apiKeyId}",
    summary: "Revoke an API key",
    reply: done,
    run: (actor, { workspaceId, apiKeyId }) => revokeApiKey(actor, workspaceId, apiKeyId),
  }),
};
