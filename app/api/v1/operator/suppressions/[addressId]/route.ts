import { operatorCalls } from "@/lib/api/v1/operator";

export const DELETE = operatorCalls.liftSuppression.handler;
