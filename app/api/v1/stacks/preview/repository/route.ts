import { stackSyncCalls } from "@/lib/api/v1/stack-sync";

export const POST = stackSyncCalls.previewRepository.handler;
