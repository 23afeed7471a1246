import { stackSyncCalls } from "@/lib/api/v1/stack-sync";

export const POST = stackSyncCalls.makeKey.handler;
export const DELETE = stackSyncCalls.removeKey.handler;
