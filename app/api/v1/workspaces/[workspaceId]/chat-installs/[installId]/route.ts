import { chatCalls } from "@/lib/api/v1/chat";

export const DELETE = chatCalls.unlink.handler;
