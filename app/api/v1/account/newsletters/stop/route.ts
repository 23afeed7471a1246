import { topicsCalls } from "@/lib/api/v1/topics";

export const POST = topicsCalls.leave.handler;
