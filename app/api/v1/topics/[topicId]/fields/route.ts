import { topicsCalls } from "@/lib/api/v1/topics";

export const DELETE = topicsCalls.removeFields.handler;
