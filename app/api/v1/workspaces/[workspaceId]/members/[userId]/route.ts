import { workspacesCalls } from "@/lib/api/v1/workspaces";

export const PATCH = workspacesCalls.changeRole.handler;
export const DELETE = workspacesCalls.removeMember.handler;
