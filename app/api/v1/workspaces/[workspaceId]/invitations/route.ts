import { workspacesCalls } from "@/lib/api/v1/workspaces";

export const GET = workspacesCalls.listInvitations.handler;
export const POST = workspacesCalls.invite.handler;
