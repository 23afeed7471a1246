import { workspacesCalls } from "@/lib/api/v1/workspaces";

export const GET = workspacesCalls.listMembers.handler;
