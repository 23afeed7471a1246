import { deliveriesCalls } from "@/lib/api/v1/deliveries";

export const POST = deliveriesCalls.retryDelivery.handler;
