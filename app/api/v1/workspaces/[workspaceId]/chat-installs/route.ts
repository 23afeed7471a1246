import { chatCalls } from "@/lib/api/v1/chat";

export const GET = chatCalls.list.handler;
export const POST = chatCalls.link.handler;
