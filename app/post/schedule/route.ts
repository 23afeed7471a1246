import { servicePostRoutes } from "@/lib/api/service-posts";

export const POST = servicePostRoutes.schedule;
