import { topicsCalls } from "@/lib/api/v1/topics";

export const GET = topicsCalls.list.handler;
export const POST = topicsCalls.create.handler;
