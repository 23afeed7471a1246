import { operatorCalls } from "@/lib/api/v1/operator";

export const GET = operatorCalls.viewSettings.handler;
export const PATCH = operatorCalls.changeSettings.handler;
