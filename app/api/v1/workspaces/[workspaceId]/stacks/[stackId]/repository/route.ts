import { stackSyncCalls } from "@/lib/api/v1/stack-sync";

export const PUT = stackSyncCalls.setRepository.handler;
export const DELETE = stackSyncCalls.clearRepository.handler;
