import { subscribersCalls } from "@/lib/api/v1/subscribers";

export const GET = subscribersCalls.report.handler;
