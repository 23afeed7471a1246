import { operatorCalls } from "@/lib/api/v1/operator";

export const GET = operatorCalls.listSuppressions.handler;
