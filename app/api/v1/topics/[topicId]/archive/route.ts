import { topicsCalls } from "@/lib/api/v1/topics";

export const GET = topicsCalls.archiveFigures.handler;
