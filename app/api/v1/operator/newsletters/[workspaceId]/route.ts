import { topicsCalls } from "@/lib/api/v1/topics";

export const PATCH = topicsCalls.setPermission.handler;
