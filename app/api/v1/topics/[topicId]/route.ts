import { topicsCalls } from "@/lib/api/v1/topics";

export const GET = topicsCalls.view.handler;
export const PATCH = topicsCalls.change.handler;
export const DELETE = topicsCalls.remove.handler;
