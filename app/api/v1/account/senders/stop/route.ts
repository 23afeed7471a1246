import { accountCalls } from "@/lib/api/v1/account";

export const POST = accountCalls.stopSenders.handler;
