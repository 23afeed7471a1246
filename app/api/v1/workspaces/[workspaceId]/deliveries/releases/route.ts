import { deliveriesCalls } from "@/lib/api/v1/deliveries";

export const GET = deliveriesCalls.findReleases.handler;
