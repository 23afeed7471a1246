import { chatCalls } from "@/lib/api/v1/chat";

export const POST = chatCalls.addChannel.handler;
