import { inboxCalls } from "@/lib/api/v1/inbox";

export const POST = inboxCalls.markAllRead.handler;
