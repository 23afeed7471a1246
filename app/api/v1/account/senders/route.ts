import { accountCalls } from "@/lib/api/v1/account";

export const GET = accountCalls.listSenders.handler;
