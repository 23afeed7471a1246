import { subscribersCalls } from "@/lib/api/v1/subscribers";

export const POST = subscribersCalls.import.handler;
