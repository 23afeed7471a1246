import { topicUserRoutes } from "@/lib/api/topic-users";

export const POST = topicUserRoutes.subscribe;
