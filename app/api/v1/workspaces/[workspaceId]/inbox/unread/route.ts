import { inboxCalls } from "@/lib/api/v1/inbox";

export const GET = inboxCalls.countUnread.handler;
