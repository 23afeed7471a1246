import { workspacesCalls } from "@/lib/api/v1/workspaces";

export const GET = workspacesCalls.view.handler;
export const PATCH = workspacesCalls.rename.handler;
export const DELETE = workspacesCalls.remove.handler;
