import { operatorCalls } from "@/lib/api/v1/operator";

export const POST = operatorCalls.checkNow.handler;
