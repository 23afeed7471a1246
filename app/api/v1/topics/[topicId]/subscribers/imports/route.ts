import { subscribersCalls } from "@/lib/api/v1/subscribers";

export const GET = subscribersCalls.listImports.handler;
export const POST = subscribersCalls.startImport.handler;
