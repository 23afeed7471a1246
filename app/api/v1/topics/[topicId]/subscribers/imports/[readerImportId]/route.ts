import { subscribersCalls } from "@/lib/api/v1/subscribers";

export const GET = subscribersCalls.viewImport.handler;
export const DELETE = subscribersCalls.removeImport.handler;
