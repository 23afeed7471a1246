import { workspacesCalls } from "@/lib/api/v1/workspaces";

export const GET = workspacesCalls.listApiKeys.handler;
export const POST = workspacesCalls.createApiKey.handler;
