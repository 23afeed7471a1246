import { inboxCalls } from "@/lib/api/v1/inbox";

export const GET = inboxCalls.view.handler;
export const PATCH = inboxCalls.mark.handler;
