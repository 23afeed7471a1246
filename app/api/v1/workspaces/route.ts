import { workspacesCalls } from "@/lib/api/v1/workspaces";

export const GET = workspacesCalls.list.handler;
export const POST = workspacesCalls.create.handler;
