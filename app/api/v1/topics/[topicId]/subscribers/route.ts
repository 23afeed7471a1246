import { subscribersCalls } from "@/lib/api/v1/subscribers";

export const GET = subscribersCalls.list.handler;
export const POST = subscribersCalls.add.handler;
