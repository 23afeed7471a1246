import { topicsCalls } from "@/lib/api/v1/topics";

export const GET = topicsCalls.listOfSite.handler;
export const POST = topicsCalls.createForSite.handler;
