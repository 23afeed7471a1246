import { subscribersCalls } from "@/lib/api/v1/subscribers";

export const DELETE = subscribersCalls.remove.handler;
