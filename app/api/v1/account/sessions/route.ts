import { accountCalls } from "@/lib/api/v1/account";

export const DELETE = accountCalls.signOutEverywhere.handler;
