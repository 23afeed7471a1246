import { workspacesCalls } from "@/lib/api/v1/workspaces";

export const DELETE = workspacesCalls.revokeInvitation.handler;
