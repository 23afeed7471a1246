import { servicePostRoutes } from "@/lib/api/service-posts";

export const GET = servicePostRoutes.view;
