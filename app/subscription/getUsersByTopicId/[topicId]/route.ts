import { topicUserRoutes } from "@/lib/api/topic-users";

export const GET = topicUserRoutes.list;
