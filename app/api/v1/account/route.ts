import { accountCalls } from "@/lib/api/v1/account";

export const GET = accountCalls.view.handler;
export const PATCH = accountCalls.update.handler;
export const DELETE = accountCalls.remove.handler;
