import { destinationsCalls } from "@/lib/api/v1/destinations";

export const DELETE = destinationsCalls.remove.handler;
